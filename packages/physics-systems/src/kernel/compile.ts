import { WASM } from './generated/wasm.js'

/** The smallest module that uses SIMD: one function type, which returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]

let compiled: WebAssembly.Module | undefined

/** The kernel's module, compiled at first use. */
export function kernelModule(): WebAssembly.Module {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error(
      'Tickwise: physics needs WebAssembly with SIMD, which this host lacks or has switched off. ' +
        'Use Chrome 115, Firefox 89, Safari 16.4, Node 20 or later.',
    )
  }
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(WASM), (character) => character.charCodeAt(0)))
    return compiled
  } catch (cause) {
    throw new Error(
      'Tickwise: this host refused to compile the physics kernel. If the page has a Content-Security-Policy, ' +
        "add 'wasm-unsafe-eval' to its script-src.",
      { cause },
    )
  }
}
