import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

/** The tests' browser helper is TypeScript, which Node 20 cannot import as it is. */
export async function importBrowserHelper() {
  const compiled = new URL('./node_modules/.cache/browser.mjs', import.meta.url)
  await build({
    entryPoints: [fileURLToPath(new URL('../testing/browser.ts', import.meta.url))],
    outfile: fileURLToPath(compiled),
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  })
  const helper = await import(compiled)
  if (helper.noChromium) throw new Error('This benchmark needs Chromium. Install it, or set CHROMIUM_PATH.')
  return helper
}
