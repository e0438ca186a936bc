import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { launchChromium, noChromium } from '../browser.js'
import { launchFirefox } from '../engines.js'
import { firefoxPath } from '../find-program.js'
import { serve } from '../serve.js'
import { expectSimulation, PICTURE } from './answers.js'

const STRICT = "default-src 'none'; script-src 'self'"
const WITH_WASM = `${STRICT} 'wasm-unsafe-eval'`
const HTML = '<!doctype html><script type="module" src="/page.js"></script>'

/** What policy-page.ts prints for a job, under a policy, with some imports before it. */
async function resultOf(browser, policy: string, job: string, imports: string[] = []) {
  const contents = [...imports, './policy-page.js'].map((module) => `import '${module}'`).join('\n')
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    write: false,
    format: 'esm',
    conditions: ['tickwise-source'],
  })
  const read = (path: string) => (path === '/page.js' ? outputFiles[0].text : HTML)
  const site = await serve(read, { 'content-security-policy': policy })
  const page = await browser.newPage()
  try {
    await page.goto(`${site.url}?${job}`)
    const output = await page.waitForSelector('output')
    return JSON.parse(await output.evaluate((element) => element.textContent))
  } finally {
    site.close()
    await page.close()
  }
}

function useBrowser(launch) {
  let browser: { close(): Promise<void> }
  beforeAll(async () => {
    browser = await launch()
  })
  afterAll(() => browser.close())
  return () => browser
}

for (const { name, missing, launch } of [
  { name: 'Chromium', missing: noChromium, launch: launchChromium },
  { name: 'Firefox', missing: !firefoxPath, launch: launchFirefox },
]) {
  describe.skipIf(missing)(`physics under a Content-Security-Policy, in ${name}`, () => {
    const browser = useBrowser(launch)

    test('names the directive that it lacks', async () => {
      const { error } = await resultOf(browser(), STRICT, 'simulate')
      expect(error).toMatch(/Content-Security-Policy.*add 'wasm-unsafe-eval' to its script-src/)
    })

    test('runs once that is added', async () => {
      expectSimulation(await resultOf(browser(), WITH_WASM, 'simulate'))
    })
  })
}

describe.skipIf(noChromium)('drawing under that policy', () => {
  const browser = useBrowser(launchChromium)

  test('is refused by Pixi, which names the module that it needs', async () => {
    expect((await resultOf(browser(), WITH_WASM, 'webgl')).error).toContain('pixi.js/unsafe-eval')
  })

  test.each(['webgl', 'webgpu'])('shows views and batches on %s with that module', async (renderer) => {
    const picture = await resultOf(browser(), WITH_WASM, renderer, ['pixi.js/unsafe-eval'])
    expect(picture).toEqual({ renderer, ...PICTURE })
  })
})
