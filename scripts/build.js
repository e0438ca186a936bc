// Builds the published packages, in import order, and then the sandbox's static files.
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { buildKernel } from '../packages/physics-systems/build/build-kernel.js'
import { buildSandbox } from '../sandbox/bundle.js'

const root = fileURLToPath(new URL('..', import.meta.url))
const tsc = join(root, 'node_modules/typescript/bin/tsc')

async function buildPackage(name) {
  const folder = join(root, 'packages', name)
  rmSync(join(folder, 'dist'), { recursive: true, force: true })
  // One output file for each source file, so that a game's bundler can leave out what it does not use.
  await build({
    absWorkingDir: folder,
    entryPoints: ['src/**/*.ts'],
    outbase: 'src',
    outdir: 'dist',
    format: 'esm',
    target: 'es2022',
    sourcemap: true,
    sourcesContent: false,
  })
  execFileSync(process.execPath, [tsc, '-p', folder], { stdio: 'inherit' })
  console.log(`built @tickwise/${name}`)
}

await buildKernel()
for (const name of ['loop', 'physics-systems', 'render-pixi']) await buildPackage(name)
await buildSandbox()
console.log('built the sandbox')
