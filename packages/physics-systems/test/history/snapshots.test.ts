import { box, circle, tileGrid } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createBusyScene } from './busy-scene.js'
import { setup } from './setup.js'

test('a collapsing stack, restored at each of ticks 1 to 120, has the same hash at every tick up to 360', () => {
  const { loop, physics, history, addFloor, addStack } = setup()
  addFloor()
  const top = addStack(10, 0, 0.2).at(-1)
  const [snapshots, hashes] = [[], []]
  while (loop.tick < 360) {
    loop.step()
    hashes[loop.tick] = history.hash()
    if (loop.tick <= 120) snapshots.push(history.snapshot())
  }
  expect(physics.Transform.y[top]).toBeGreaterThan(-2)

  for (const snapshot of snapshots) {
    history.restore(snapshot)
    const again = [history.hash()]
    while (loop.tick < 360) {
      loop.step()
      again.push(history.hash())
    }
    expect(again).toEqual(hashes.slice(snapshot.tick))
  }
})

test('random spawns, removals, edits, queries and restores of bodies match an uninterrupted run', () => {
  const kinds = [
    'spawn',
    'spawn',
    'remove',
    'write',
    'push',
    'place',
    'type',
    'join',
    'tile',
    'ask',
    'step',
    'step',
  ]
  const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(99), fc.nat(99)), {
    maxLength: 20,
    size: 'max',
  })

  function create() {
    const game = setup()
    const { world, loop, physics, spawn, join } = game
    const level = spawn({
      type: 'static',
      shape: tileGrid({ tiles: Array(20).fill(1), columns: 10, tileWidth: 1 }),
    })
    game.addStack(3, 5)
    function run([kind, first, second]) {
      const bodies = loop.query([physics.Body]).slice(1)
      const [eid, other] = [first, second].map((pick) => bodies[pick % bodies.length])
      const at = { x: first / 10, y: -0.5 - second / 40 }
      if (kind === 'spawn')
        spawn({ ...at, shape: second % 2 ? box(1, 1) : circle(0.5), sensor: second % 7 === 0 })
      if (kind === 'tile') physics.setTile(level, first % 10, 0, second % 2)
      if (kind === 'step') loop.step(first % 40)
      if (kind === 'ask') return physics.raycast({ x: at.x, y: -9 }, { x: 0, y: 1 }, 20)?.distance
      if (!eid) return
      if (kind === 'remove') removeEntity(world, eid)
      if (kind === 'write') (second % 2 ? physics.Velocity : physics.Transform).x[eid] = second / 10
      if (kind === 'push') physics.applyImpulse(eid, 1, -second / 20)
      if (kind === 'place') transformsOf(world).teleport(eid, at)
      if (kind === 'type') physics.setBody(eid, { type: second % 2 ? 'static' : 'dynamic' })
      if (kind === 'join' && eid !== other) join({ type: 'distance', a: eid, b: other })
    }
    return { ...game, run }
  }

  const property = fc.property(fc.array(fc.tuple(steps, steps), { minLength: 1, maxLength: 4 }), (rounds) => {
    const [control, rewound] = [create(), create()]
    const snapshot = rewound.history.snapshot()
    for (const [detour, real] of rounds) {
      rewound.history.snapshot(snapshot)
      detour.forEach(rewound.run)
      rewound.history.restore(snapshot)
      expect(real.map(rewound.run)).toEqual(real.map(control.run))
    }
    for (const { loop } of [control, rewound]) loop.step(30)
    expect(rewound.history.diff(control.history.save())).toEqual([])
    expect(rewound.history.hash()).toBe(control.history.hash())
    for (const { loop } of [control, rewound]) loop.dispose()
  })
  fc.assert(property, { seed: 1, numRuns: 150 })
})

test('a ray finds a body where a restore has put it, before any tick', () => {
  const { world, loop, physics, history, spawn } = setup()
  const ball = spawn({ x: 5, shape: circle(1) })
  const snapshot = history.snapshot()
  loop.step(60)
  removeEntity(world, ball)
  history.restore(snapshot)
  expect(physics.raycast({ x: 0, y: 0 }, { x: 1, y: 0 }, 10)).toMatchObject({
    eid: ball,
    distance: expect.closeTo(4, 4),
  })
})

test('the sync test, saving and hashing find nothing in a busy scene, and change nothing', () => {
  const [tested, control] = [createBusyScene(), createBusyScene()]
  tested.history.syncTest()
  const old = tested.history.snapshot()
  for (let part = 0; part < 8; part++) {
    for (const game of [tested, control]) game.play(50)
    tested.history.diff(old)
  }
  expect(tested.history.hash()).toBe(control.history.hash())
})

test('the sync test names a system that changes only what the kernel holds', () => {
  const { loop, physics, history, spawn } = setup()
  const ball = spawn({ shape: circle(1) })
  loop.addSystem('fixed', () => physics.setBody(ball, { gravityScale: Math.random() }), { name: 'float' })
  history.syncTest()
  expect(() => loop.step()).toThrow(
    '"float" (fixed) gave two results at tick 0: physics.bodies.0.gravityScale',
  )
})

test('10,000 restores leave memory flat', () => {
  const { history, play } = createBusyScene()
  const snapshots = [0, 1].map(() => {
    play(100)
    return history.snapshot()
  })
  function bytesAfter(restores) {
    for (let i = 0; i < restores; i++) history.restore(snapshots[i % 2])
    // The second collection waits for the first to free its buffers.
    for (let i = 0; i < 2; i++) globalThis.gc()
    const { heapUsed, external } = process.memoryUsage()
    return heapUsed + external
  }
  const before = bytesAfter(2000)
  // Compiled code alone moves the heap by some hundreds of kB, either way.
  expect(bytesAfter(10_000) - before).toBeLessThan(1_000_000)
})

test.each([
  ['gravity', { x: 1, y: 10 }],
  ['substeps', 5],
  ['sleep', false],
  ['restitutionThreshold', 0],
  ['hitThreshold', 0],
])('a change of %s shows in the hash, and a restore undoes it', (name, value) => {
  const { physics, history } = setup()
  const [before, hash, snapshot] = [physics[name], history.hash(), history.snapshot()]
  physics[name] = value
  expect(history.hash()).not.toBe(hash)
  history.restore(snapshot)
  expect([physics[name], history.hash()]).toEqual([before, hash])
})
