import { describe, expect, test } from 'vitest'
import { noChromium } from '../../testing/browser.js'
import { useSite } from './site.js'

/** Where a point of the world is on the page. */
const onPage = (page, x, y) =>
  page.evaluate(
    (point) => {
      const { left, top } = sandbox.app.canvas.getBoundingClientRect()
      const { x, y } = sandbox.app.stage.children[0].toGlobal(point)
      return { x: left + x, y: top + y }
    },
    { x, y },
  )

/** Runs the frame that sees the release, reads the line that it drew, and then follows the ball to the line's end. */
function watchShot() {
  const { simulation, history } = sandbox.run
  const { loop, physics, Peg, ball } = simulation
  runFrames(1)
  const descendants = (view) => [view, ...view.children.flatMap(descendants)]
  const [line] = descendants(sandbox.app.stage)
    .flatMap((view) => view.context?.instructions ?? [])
    .filter(({ action, data }) => action === 'stroke' && data.style.alpha === 0.25)
    .map(({ data }) => data.path.instructions.find(({ action }) => action === 'poly').data[0])

  const pegs = loop.query([Peg]).length
  const flight = []
  const stop = history.afterTick(() => {
    if (ball()) flight.push({ x: physics.Transform.x[ball()], y: physics.Transform.y[ball()] })
  })
  for (let frame = 0; frame < 30 && flight.length < line.length; frame++) runFrames(1, 150)
  stop()
  return { line, flight: flight.slice(0, line.length), struck: pegs - loop.query([Peg]).length }
}

const ways = {
  async mouse({ page, frames }) {
    const { x, y } = await onPage(page, 330, 300)
    await page.mouse.move(x, y)
    await page.mouse.down()
    await frames(2)
    await page.mouse.up()
  },
  async touch({ page, frames }) {
    const devtools = await page.context().newCDPSession(page)
    const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints })
    await touch('touchStart', await onPage(page, 800, 500))
    await frames(2)
    await touch('touchMove', await onPage(page, 420, 500))
    await touch('touchEnd')
  },
  async keyboard({ page, frames }) {
    await page.keyboard.down('ArrowLeft')
    await frames(10, 130)
    await page.keyboard.up('ArrowLeft')
    await page.keyboard.press('Space')
  },
}

describe.skipIf(noChromium)('the trick shot', () => {
  const site = useSite()

  test.each(Object.keys(ways))(
    'follows its line exactly, when aimed and fired by %s',
    async (way) => {
      const tab = await site.open('#trick-shot', {
        hasTouch: way === 'touch',
        viewport: { width: 900, height: 420 },
      })
      await tab.frames(2)
      await ways[way](tab)
      const { line, flight, struck } = await tab.page.evaluate(watchShot)
      // The cannon starts out aimed to the right of 600.
      expect(line[0].x).toBeLessThan(595)
      expect(line.length).toBeGreaterThan(60)
      expect(struck).toBeGreaterThan(0)
      expect(flight).toEqual(line)
    },
    60_000,
  )
})
