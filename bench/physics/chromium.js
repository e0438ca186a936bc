import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { importBrowserHelper } from '../browser.js'

const BOX2D = new URL('../node_modules/box2d3-wasm/build/dist/es/', import.meta.url)
const BOX2D_FILES = ['entry.mjs', 'deluxe/Box2D.deluxe.mjs', 'deluxe/Box2D.deluxe.wasm']
const TYPES = { wasm: 'application/wasm', mjs: 'text/javascript' }

/** Runs `measure` in a page. The page is cross-origin isolated, or Box2D would load its slower scalar build. */
export async function openChromium() {
  const { launchChromium, openUrl } = await importBrowserHelper()
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('./measure.js', import.meta.url))],
    bundle: true,
    format: 'esm',
    external: ['box2d3-wasm'],
    write: false,
  })
  const files = new Map([
    ['/', '<!doctype html><script type="importmap">{ "imports": { "box2d3-wasm": "/entry.mjs" } }</script>'],
    ['/measure.mjs', outputFiles[0].contents],
    ...BOX2D_FILES.map((name) => [`/${name}`, readFileSync(new URL(name, BOX2D))]),
  ])
  const server = createServer(({ url }, response) => {
    response.writeHead(files.has(url) ? 200 : 404, {
      'content-type': TYPES[url.split('.').pop()] ?? 'text/html',
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    })
    response.end(files.get(url))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const browser = await launchChromium()
  const { page } = await openUrl(browser, `http://127.0.0.1:${server.address().port}/`)
  return {
    measure: (...args) =>
      page.evaluate(`import('/measure.mjs').then(({ measure }) => measure(...${JSON.stringify(args)}))`),
    async close() {
      await browser.close()
      server.close()
    },
  }
}
