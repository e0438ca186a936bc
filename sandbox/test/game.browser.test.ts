import { describe, expect, test } from 'vitest'
import { noChromium } from '../../testing/browser.js'
import { useSite } from './site.js'

/** What the game is doing, as seen in the page. */
function look() {
  const { world, loop } = sandbox.run.simulation
  const { Bolt, Transform } = world.components
  const { hero } = world.progress
  return { tick: loop.tick, x: Transform.x[hero], y: Transform.y[hero], bolts: loop.query([Bolt]).length }
}

describe.skipIf(noChromium)('the game', () => {
  const site = useSite()

  async function openGame(options) {
    const { page, frames } = await site.open('', { viewport: { width: 480, height: 360 }, ...options })
    // Frames are run at once, so they must not fall behind the timestamps of real events.
    await page.evaluate(() => runFrames(1, 3_600_000))
    const play = async (seconds) => {
      await frames(Math.round(seconds * 10), 100)
      return page.evaluate(look)
    }
    return { page, play, start: await play(0.3) }
  }

  test('is what the sandbox opens with, and is played, rewound and restarted by keys', async () => {
    const { page, play, start } = await openGame()
    const hold = async (key, seconds) => {
      await page.keyboard.down(key)
      const seen = await play(seconds)
      await page.keyboard.up(key)
      return seen
    }
    expect(await page.textContent('h1')).toBe('Windup')
    expect(await page.locator('.legend').innerText()).toMatch(/Space\s*jump.*Z\s*rewind/s)
    expect(await page.isVisible('.touch')).toBe(false)

    const ran = await hold('ArrowRight', 1.3)
    expect(ran.x - start.x).toBeGreaterThan(250)
    expect(await page.textContent('.cogs')).toMatch(/^2\//)
    expect((await hold('Space', 0.3)).y).toBeLessThan(ran.y - 80)
    const thrown = await hold('KeyX', 0.1)
    expect(thrown.bolts).toBe(1)

    const rewound = await hold('KeyZ', 0.9)
    expect(thrown.tick - rewound.tick).toBeCloseTo(81, -0.7)
    expect(rewound.bolts).toBe(0)
    expect(await page.textContent('.cogs')).toMatch(/^0\//)
    const again = await hold('KeyD', 1)
    expect(again.x).toBeGreaterThan(rewound.x + 150)
    expect(await page.textContent('.score')).toBe('50')

    await page.keyboard.press('KeyR')
    expect((await play(0.3)).x).toBe(start.x)
    expect(await page.textContent('.score')).toBe('0')
    expect(await page.isVisible('#message')).toBe(false)
  })

  test('fits a phone, and is played with two thumbs', async () => {
    const viewport = { width: 340, height: 600 }
    const { page, play, start } = await openGame({ viewport, hasTouch: true, isMobile: true })
    for (const part of await page.locator('.touch > *, .bar > *').all()) {
      const { x, width } = await part.boundingBox()
      expect([x >= 0, x + width <= viewport.width]).toEqual([true, true])
    }
    const middleOf = async (selector, id) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox()
      return { id, x: x + width / 2, y: y + height / 2 }
    }
    const [stick, jump] = [await middleOf('.stick', 0), await middleOf('.jump', 1)]
    const devtools = await page.context().newCDPSession(page)
    const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints })
    const dragged = { ...stick, x: stick.x + 40 }
    await touch('touchStart', stick)
    await touch('touchMove', dragged)
    await touch('touchStart', dragged, jump)
    const leap = await play(0.3)
    expect(leap.x).toBeGreaterThan(start.x + 30)
    expect(leap.y).toBeLessThan(start.y - 80)
  })

  test('is played with a gamepad, whose controls it then shows', async () => {
    const { page, play, start } = await openGame()
    await page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === 0, value: i === 0 ? 1 : 0 }))
      navigator.getGamepads = () => [{ connected: true, mapping: 'standard', axes: [1, 0, 0, 0], buttons }]
    })
    const leap = await play(0.4)
    expect(leap.x).toBeGreaterThan(start.x + 30)
    expect(leap.y).toBeLessThan(start.y - 80)
    expect(await page.locator('.legend').innerText()).toMatch(/A\s*jump/)
  })
})
