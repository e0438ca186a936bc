// Only a world with many thousands of contacts has them put in order as it runs.
import { box, circle, tileGrid } from '@tickwise/physics-systems'
import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { setup } from './setup.js'
import { traceMotion } from './trace.js'

const COLUMNS = 150

/** 4,500 balls that settle on tiles and through a sensor, beside a stack that falls asleep. */
function createPit() {
  const game = setup({}, { capacity: 8192 })
  const { spawn, addStack } = game
  spawn({
    type: 'static',
    x: -20,
    shape: tileGrid({ tiles: Array(200).fill(1), columns: 200, tileWidth: 1 }),
  })
  for (const x of [-1, COLUMNS + 1]) spawn({ type: 'static', x, y: -30, shape: box(1, 60) })
  const sensor = spawn({ type: 'static', x: 75, y: -10, shape: box(40, 10), sensor: true })
  const stack = addStack(3, -10)
  const balls = Array.from({ length: 30 * COLUMNS }, (_, i) =>
    spawn({ x: 0.5 + (i % COLUMNS) + (i % 7) / 100, y: -0.5 - Math.floor(i / COLUMNS), shape: circle(0.48) }),
  )
  return { ...game, sensor, stack, balls }
}

test('a pit of 4,500 balls gives the pinned trace', () => {
  const pit = createPit()
  const read = traceMotion(pit)
  pit.loop.step(120)
  expect(read()).toBe('886f5406')
})

test('a pit of 4,500 balls gives the same hashes after a restore to any tenth tick', () => {
  const { loop, history } = createPit()
  const [snapshots, hashes] = [[], []]
  for (let part = 0; part < 10; part++) {
    snapshots.push(history.snapshot())
    loop.step(10)
    hashes.push(history.hash())
  }
  for (let part = 9; part >= 0; part--) {
    history.restore(snapshots[part])
    loop.step(10)
    expect(history.hash()).toBe(hashes[part])
  }
})

test('its touches and overlaps stay with the right bodies, and each has its end', () => {
  const { world, loop, physics, sensor, stack, balls } = createPit()
  const { events, Transform } = physics
  let [touches, overlaps] = [0, 0]
  loop.addSystem('postFixed', () => {
    touches += events.contactBegin.length - events.contactEnd.length
    overlaps += events.sensorEnter.length - events.sensorExit.length
  })
  loop.step(120)
  expect(stack.map(physics.isSleeping)).toEqual([true, true, true])
  expect(physics.contactsOf(stack[1]).map(({ eid }) => eid)).toEqual([stack[0], stack[2]])
  const inside = physics
    .overlapBox({ minX: 55, minY: -15, maxX: 95, maxY: -5 })
    .filter((eid) => eid !== sensor)
  expect(physics.sensorOverlapsOf(sensor)).toEqual(inside)
  expect(overlaps).toBe(inside.length)
  expect(touches).toBeGreaterThan(balls.length)
  const distances = balls.flatMap((ball) =>
    physics
      .contactsOf(ball)
      .filter(({ eid }) => eid >= balls[0])
      .map(({ eid }) =>
        Math.hypot(Transform.x[eid] - Transform.x[ball], Transform.y[eid] - Transform.y[ball]),
      ),
  )
  expect(Math.max(...distances)).toBeLessThan(1.1)

  for (const eid of [...balls, ...stack]) removeEntity(world, eid)
  loop.step()
  expect([touches, overlaps]).toEqual([0, 0])
})
