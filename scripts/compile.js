import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { tsc } from './workspace.js'

/** Compiles a folder's `src` to its `dist`: JavaScript, declarations, and the maps of both. */
export async function compile(folder) {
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
  execFileSync(process.execPath, [tsc, '-p', folder, '--declarationMap'], { stdio: 'inherit' })
}
