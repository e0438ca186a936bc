import * as tickwise from '@tickwise/loop'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { launchChromium, noChromium, openFixture } from '../../../testing/browser.js'
import { hashOfMaths } from './maths-samples.js'

describe.skipIf(noChromium)('in Chromium', () => {
  let browser = null
  let opened = null
  let page = null
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser.close())
  beforeEach(async () => {
    opened = await openFixture(browser, new URL('./page-fixture.ts', import.meta.url))
    page = opened.page
    await page.evaluate('fixture.start()')
  })
  afterEach(async () => {
    await opened.close()
    expect(opened.errors).toEqual([])
  })

  /** The edges since last time, and the values of some actions. */
  const seen = (...actions) =>
    page.evaluate(async (names) => {
      await fixture.settled()
      return [fixture.edges.splice(0).join(' '), ...names.map((name) => fixture.input.value(name))]
    }, actions)

  test('real key presses arrive once, without repeats or scrolling', async () => {
    await page.keyboard.press('Space')
    expect(await seen()).toEqual(['+jump -jump'])
    for (const key of ['Space', 'Space', 'Space', 'ArrowLeft']) await page.keyboard.down(key)
    expect(await seen('run')).toEqual(['+jump', -1])
    for (const key of ['Space', 'ArrowLeft']) await page.keyboard.up(key)
    expect([await seen('run'), await page.evaluate('scrollY')]).toEqual([['-jump', 0], 0])
  })

  test('a key that is down when the window loses focus is released', async () => {
    await page.keyboard.down('Space')
    expect(await seen()).toEqual(['+jump'])
    await page.evaluate(() =>
      document.body.appendChild(document.createElement('iframe')).contentWindow.focus(),
    )
    expect(await seen('jump')).toEqual(['-jump', 0])
  })

  test('typing in a field is not input', async () => {
    await page.focus('#chat')
    await page.keyboard.type('a b')
    expect([await seen(), await page.inputValue('#chat')]).toEqual([[''], 'a b'])
  })

  test('the mouse aims in world coordinates, and is released outside the element', async () => {
    await page.mouse.move(130, 90)
    await page.mouse.down()
    await page.mouse.down({ button: 'right' })
    expect(await seen('aimX', 'aimY')).toEqual(['+fire +block', 30, 40])
    await page.evaluate('fixture.camera.x = 1000')
    await page.mouse.up({ button: 'right' })
    expect(await seen('aimX')).toEqual(['-block', 1030])
    await page.mouse.move(700, 400)
    await page.mouse.up()
    expect(await seen()).toEqual(['-fire'])
  })

  test('one finger works a stick while another fires', async () => {
    const session = await page.context().newCDPSession(page)
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints })
    await touch('touchStart', { id: 0, x: 500, y: 100 })
    await touch('touchMove', { id: 0, x: 476, y: 100 })
    await touch('touchStart', { id: 0, x: 476, y: 100 }, { id: 1, x: 110, y: 70 })
    expect(await seen('run', 'aimX', 'aimY')).toEqual(['+fire', -64 / 127, 10, 20])
    await touch('touchEnd')
    expect(await seen('run', 'aimX')).toEqual(['-fire', 0, 10])
  })

  test("keep-ticking goes on by a worker's heartbeat, and renders nothing", async () => {
    const { tick, frames } = await page.evaluate(() => {
      fixture.starve()
      return { tick: fixture.loop.tick, frames: fixture.counts.frames }
    })
    await page.waitForFunction((goal) => fixture.loop.tick > goal, tick + 30, { polling: 50 })
    expect(await page.evaluate('fixture.counts.frames')).toBe(frames)
  })

  test('the maths gives the same bits as in Node', async () => {
    expect(await page.evaluate('fixture.mathsHash()')).toBe(hashOfMaths(tickwise))
  })
})
