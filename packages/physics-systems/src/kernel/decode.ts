// The inverse of build/encode.js, which gives the reasons.
import type { WASM } from './generated/wasm.js'

export function decode(encoded: typeof WASM): Uint8Array<ArrayBuffer> {
  const parts = readText(encoded)
  const wasm = new Uint8Array(encoded.byteLength)
  for (let to = 0, code = 0, local = encoded.localsAt; to < wasm.length; ) {
    const byte = parts[code++]
    wasm[to++] = byte
    if (byte >= 0x20 && byte <= 0x22) {
      wasm[to++] = parts[local++]
    } else if (wasm[to - 2] === 0xfd && (byte === 12 || byte === 13)) {
      const vector = encoded.vectorsAt + 16 * parts[code++]
      wasm.set(parts.subarray(vector, vector + 16), to)
      to += 16
    }
  }
  return wasm
}

function readText({ firstCode, shortCodes, text }: typeof WASM): Uint8Array {
  const bytes = new Uint8Array(text.length)
  for (let to = 0, at = 0; at < text.length; to++) {
    let rank = text.charCodeAt(at++) - firstCode
    if (rank >= shortCodes) rank = (rank - shortCodes + 1) * shortCodes + text.charCodeAt(at++) - firstCode
    // The first 256 are the table that the others are looked up in.
    bytes[to] = to < 256 ? rank : bytes[rank]
  }
  return bytes.subarray(256)
}
