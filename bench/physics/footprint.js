// What physics costs besides time: garbage, and bytes to download. These need Node.
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { garbageOf } from '../garbage.js'
import { ENGINES } from './engines.js'
import { Run } from './race.js'
import { pile } from './scenes.js'

const TICKS = 100

export async function garbage() {
  const { world } = new Run(await ENGINES.tickwise(), pile(60))
  const block = () => {
    for (let i = 0; i < TICKS; i++) world.step()
  }
  const bytes = garbageOf(block, 200) / TICKS
  world.dispose()
  return { 'a steady tick': { bytes } }
}

async function gzipped(contents) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL('..', import.meta.url)) }
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    external: ['bitecs'],
    write: false,
  })
  return { kB: gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000 }
}

/** Minified and gzipped, with the wasm and without bitECS. */
export async function size() {
  const physics = "export * from '@tickwise/physics-systems'"
  return {
    'createLoop and all of physics': await gzipped(`export { createLoop } from '@tickwise/loop'; ${physics}`),
    'all of the loop and of physics': await gzipped(`export * from '@tickwise/loop'; ${physics}`),
  }
}
