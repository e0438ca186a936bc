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

  test('has a pause menu for keys and the mouse, and a rewind takes back what was chosen in it', async () => {
    const { page, play, start } = await openGame()
    const press = async (key) => {
      await page.keyboard.press(key)
      return play(0.2)
    }
    const oil = page.getByRole('button', { name: /^Oil/ })
    await page.keyboard.down('Space')
    await play(0.2)
    const inTheAir = await press('Escape')
    await page.keyboard.up('Space')
    expect(inTheAir.y).toBeLessThan(start.y - 50)
    await press('ArrowDown')
    expect(await oil.textContent()).toContain('2 left')
    await press('Enter')
    expect(await oil.textContent()).toContain('1 left')

    // Longer than a rewind reaches, had the pause counted.
    await page.evaluate(() => sandbox.run.simulation.loop.step(500))
    expect((await press('ArrowUp')).y).toBe(inTheAir.y)
    expect(await page.textContent('.oil')).toBe('oil 10 s')
    await press('Space')
    expect(await page.isVisible('.menu')).toBe(false)
    expect((await play(0.6)).y).toBe(start.y)

    await page.keyboard.down('KeyZ')
    await play(0.9)
    await page.keyboard.up('KeyZ')
    await play(0.1)
    expect(await page.isVisible('.oil')).toBe(false)
    await page.click('.bar >> text=Pause')
    await play(0.2)
    expect(await oil.textContent()).toContain('2 left')
    await page.click('.menu >> text=Restart')
    await play(0.2)
    expect([await page.isVisible('.menu'), await page.textContent('.time')]).toEqual([false, '0:00'])
    expect(await page.isVisible('#message')).toBe(false)
  })

  test.each([
    { width: 320, height: 568 },
    { width: 667, height: 320 },
  ])('has a pause menu for fingers at $width × $height', async (viewport) => {
    const { page, play } = await openGame({ viewport, hasTouch: true, isMobile: true })
    const tap = async (selector) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox()
      await page.touchscreen.tap(x + width / 2, y + height / 2)
      await play(0.2)
    }
    await tap('.bar >> text=Pause')
    const [menu, view] = [
      await page.locator('.menu').boundingBox(),
      await page.locator('#view').boundingBox(),
    ]
    await tap('.menu >> text=Oil the spring')
    expect(menu.y + menu.height).toBeLessThanOrEqual(view.y + view.height)
    await tap('.menu >> text=Resume')
    expect([await page.isVisible('.menu'), await page.textContent('.oil')]).toEqual([false, 'oil 10 s'])
  })

  test('fits a phone, and is played with two thumbs', async () => {
    const viewport = { width: 340, height: 600 }
    const { page, play, start } = await openGame({ viewport, hasTouch: true, isMobile: true })
    for (const part of await page.locator('.touch > *, .bar > :not(.oil)').all()) {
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
