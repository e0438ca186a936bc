import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { describe, expect, test } from 'vitest'
import { launchChromium, noChromium, openUrl } from '../../testing/browser.js'

/** Runs the example's main.ts, and lets the test reach what it made. */
const ENTRY = `
  import './main.js'
  import { app } from './app.js'
  import { loop } from './game.js'
  globalThis.example = { app, loop }`

describe.skipIf(noChromium)('the example of the core names', () => {
  test('draws its crate where gravity and the wind have taken it, between two ticks', async () => {
    const { outputFiles } = await build({
      stdin: { contents: ENTRY, resolveDir: fileURLToPath(new URL('fixed-names', import.meta.url)) },
      bundle: true,
      write: false,
      format: 'esm',
      conditions: ['tickwise-source'],
    })
    const browser = await launchChromium()
    try {
      const { page, errors } = await openUrl(browser, 'about:blank')
      // `loop.start()` asks for animation frames, which the test then gives it, 10 ms apart.
      await page.evaluate(() => {
        globalThis.waiting = []
        globalThis.requestAnimationFrame = (callback) => waiting.push(callback)
      })
      await page.addScriptTag({ content: outputFiles[0].text, type: 'module' })
      await page.waitForFunction(() => globalThis.example, null, { polling: 50 })

      const { tick, alpha, x, y, area } = await page.evaluate(() => {
        for (let now = 0; now <= 510; now += 10) for (const callback of waiting.splice(0)) callback(now)
        const pen = new OffscreenCanvas(240, 240).getContext('2d')
        pen.drawImage(example.app.canvas, 0, 0)
        const { data } = pen.getImageData(0, 0, 240, 240)
        const sum = { x: 0, y: 0, area: 0 }
        for (let i = 0; i < 240 * 240; i++) {
          const light = data[4 * i] / 255
          sum.x += light * ((i % 240) + 0.5)
          sum.y += light * (Math.floor(i / 240) + 0.5)
          sum.area += light
        }
        const { tick, alpha } = example.loop
        return { tick, alpha, x: sum.x / sum.area, y: sum.y / sum.area, area: sum.area }
      })

      expect(errors).toEqual([])
      expect([tick, alpha]).toEqual([30, expect.closeTo(0.6, 2)])
      expect(area).toBeCloseTo(32 * 32, -2)
      // The picture is one tick behind. Either neighbouring tick's pose would be over 3 pixels away in y.
      const seconds = 0.51 - 1 / 60
      expect(Math.abs(x - (100 + 25 * seconds ** 2))).toBeLessThan(1)
      expect(Math.abs(y - 490.5 * seconds * (seconds + 1 / 240))).toBeLessThan(1)
    } finally {
      await browser.close()
    }
  })
})
