import { createHash } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { build } from 'esbuild'
import { options } from '../bundle.js'

/** Compiles src/football/headless.ts and imports it. `build` is a hash of its code, for the handshake. */
export async function loadGame() {
  const { outputFiles } = await build({
    ...options,
    entryPoints: ['src/football/headless.ts'],
    external: ['@colyseus/sdk'],
    write: false,
  })
  const code = outputFiles[0].text
  // Inside the sandbox, so that it finds the sandbox's packages.
  const file = new URL(`../generated/football-${process.pid}.js`, import.meta.url)
  mkdirSync(new URL('.', file), { recursive: true })
  writeFileSync(file, code)
  try {
    return { ...(await import(file)), build: createHash('sha256').update(code).digest('hex').slice(0, 16) }
  } finally {
    rmSync(file)
  }
}
