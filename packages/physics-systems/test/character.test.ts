import { Session } from 'node:inspector/promises'
import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, chain, charactersOf, circle, createCharacters, tileGrid } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity, createWorld, hasComponent, removeComponent } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createCharacterScene, SKIN } from './character-scene.js'
import { createScene, WEIGHTLESS } from './scene.js'

test('with no gravity it slides along walls of tiles, and comes to rest in a corner', () => {
  const { body, spawn, loop, Character, Transform, Velocity } = createCharacterScene('box', 1, WEIGHTLESS)
  const tiles = [Array(12).fill(1), ...Array(4).fill([...Array(11).fill(0), 1])]
  body({ type: 'static', shape: tileGrid({ tiles, tileWidth: 1 }) })
  const { eid } = spawn(1, 0, { y: 2, shape: circle(0.4) })
  loop.addSystem('fixed', () => {
    Velocity.x[eid] = 4
    Velocity.y[eid] = -3
  })
  loop.step(120)
  expect(Transform.x[eid]).toBeCloseTo(9, 3)
  expect([Character.onGround[eid], Character.onWall[eid], Character.wallNormalY[eid]]).toEqual([0, 1, 1])
  loop.step(60)
  expect(Transform.x[eid]).toBeCloseTo(10.6 - SKIN, 2)
  expect(Transform.y[eid]).toBeCloseTo(1.4 + SKIN, 2)
})

test('up is against its own gravity', () => {
  const { block, spawn, loop, Character } = createCharacterScene()
  block(-5, -6, 10, 1)
  const hero = spawn(0, 0, { gravityScale: -1 })
  loop.step(90)
  expect([hero.grounded, Character.groundNormalY[hero.eid]]).toEqual([true, 1])
})

test('a sensor sees it in the tick that it enters, and layers let it through', () => {
  const { block, spawn, physics } = createCharacterScene()
  block(-10, 0, 40, 1)
  block(1, -2, 0.5, 2, { layer: 2 })
  block(2, -2, 0.5, 2, { mask: 2 })
  block(3.32, -2, 1, 1.5, { sensor: true })
  const hero = spawn(0, 0, { mask: 1 })
  const entries = []
  hero.run(6, 60, () => {
    if (physics.events.sensorEnter.length > 0) entries.push(hero.x)
  })
  expect(entries).toEqual([expect.closeTo(3.1, 3)])
})

test('a teleport leaves its platform behind', () => {
  const { world, block, spawn, loop } = createCharacterScene()
  block(-2, 0, 4, 1, { type: 'kinematic', velocity: { x: 3 } })
  const hero = spawn(0, 0)
  hero.run(0, 5)
  transformsOf(world).teleport(hero.eid, { x: 50 })
  loop.step(10)
  expect(hero.x).toBe(50)
})

test('a steady tick makes no garbage', async () => {
  const { block, spawn, loop } = createCharacterScene()
  block(-2, 0, 300, 1, { type: 'kinematic', velocity: { x: 0.1, y: -0.1 } })
  const crowd = Array.from({ length: 100 }, (_, i) => spawn(2 * i, 0, { velocity: { x: 0.37 } }))
  loop.step(2000)
  const session = new Session()
  session.connect()
  await session.post('HeapProfiler.startSampling', {
    samplingInterval: 256,
    includeObjectsCollectedByMinorGC: true,
  })
  loop.step(500)
  const { profile } = await session.post('HeapProfiler.stopSampling')
  session.disconnect()
  const bytesUnder = ({ selfSize, children }) =>
    children.reduce((sum, child) => sum + bytesUnder(child), selfSize)
  // The smallest object has 16 bytes, and the profiler itself accounts for up to 2.
  expect(bytesUnder(profile.head) / (500 * crowd.length)).toBeLessThan(6)
  expect(crowd[0].x).toBeGreaterThan(10)
})

test('without the component it is a plain kinematic body again', () => {
  const { world, block, spawn, Character } = createCharacterScene()
  block(1, -5, 1, 10)
  const hero = spawn(0, 0)
  removeComponent(world, hero.eid, Character)
  hero.run(3, 60)
  expect([hero.x, hero.feet]).toEqual([expect.closeTo(3, 3), expect.closeTo(0, 3)])
})

test('random play in a room of tiles never ends inside one, and a restore repeats it', () => {
  const shapes = {
    2: { left: 0 },
    3: { right: 0 },
    4: { left: 0, hanging: true },
    5: { left: 0.2, right: 0.2 },
  }
  const cell = fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5)
  const move = fc.record({ speed: fc.integer({ min: -20, max: 20 }), jump: fc.integer({ min: 0, max: 14 }) })
  const plays = fc.array(move, { minLength: 25, maxLength: 25 })
  const rooms = fc.array(cell, { minLength: 144, maxLength: 144 })
  const property = fc.property(rooms, plays, fc.constantFrom('box', 'capsule'), (cells, moves, shape) => {
    const { body, spawn, loop, physics, Transform } = createCharacterScene(shape)
    const tiles = cells.map((value, i) => {
      if (i < 12 || i >= 132 || i % 12 === 0 || i % 12 === 11) return 1
      return i % 12 === 5 && i < 48 ? 0 : value
    })
    body({ type: 'static', shape: tileGrid({ tiles, columns: 12, tileWidth: 1, shapes }) })
    const hero = spawn(5.5, 3)
    const history = createHistory(loop)
    const start = history.snapshot()
    const core = shape === 'box' ? box(0.6, 1.6) : circle(0.3)
    function play() {
      for (const { speed, jump } of moves) {
        if (hero.grounded) hero.jump(jump)
        hero.run(speed, 8)
        const place = { x: hero.x, y: Transform.y[hero.eid] }
        expect(physics.overlapShape(core, place, { ignore: hero.eid })).toEqual([])
        expect(Math.max(Math.abs(place.x - 6), Math.abs(place.y - 6))).toBeLessThan(5)
      }
      return history.hash()
    }
    const first = play()
    history.restore(start)
    expect(play()).toBe(first)
    loop.dispose()
  })
  fc.assert(property, { seed: 4, numRuns: 60 })
})

test('a save keeps a rider on its platform', () => {
  const scenes = [createCharacterScene(), createCharacterScene()]
  scenes[0].block(-2, 0, 4, 1, { type: 'kinematic', velocity: { x: 1, y: -1 } })
  const { eid } = scenes[0].spawn(0, 0, { stepHeight: 0.5 })
  scenes[0].loop.step(30)
  createHistory(scenes[1].loop).load(createHistory(scenes[0].loop).save())
  for (const { loop } of scenes) loop.step(30)
  const [first, second] = scenes.map(({ Transform, Character }) =>
    [Transform.x, Transform.y, Character.stepHeight, Character.onGround].map((column) => column[eid]),
  )
  expect(second).toEqual(first)
})

test('bad input is refused by name, and changes nothing', () => {
  const { world, spawn, loop, physics, Character, Velocity } = createCharacterScene()
  const { add } = charactersOf(world)
  const eid = addEntity(world)
  expect(() => charactersOf(createWorld())).toThrow(/createLoop/)
  expect(() => add(eid, { shape: box(1, 1), maxSlope: 45 })).toThrow(/maxSlope must be .* 0 to 1.4, not 45/)
  expect(() => add(eid, { shape: box(1, 1), sensor: true })).toThrow(/needs a solid collider/)
  const bent = chain([0, 1, 2].map((x) => ({ x, y: x * x })))
  expect(() => add(eid, { shape: bent })).toThrow(/one convex piece/)
  expect(() => add(eid, { stepheight: 3 })).toThrow(/characters.add on .*no option "stepheight".*stepHeight/)
  expect(() => add(eid, { shap: box(1, 1) })).toThrow(/no option "shap"/)
  expect(() => add(eid, { shape: box(1, 1), type: 'dynamic' })).toThrow(/no option "type"/)
  expect(hasComponent(world, eid, physics.Body)).toBe(false)

  const hero = spawn(0, 0)
  expect(() => physics.moveTo(hero.eid, { x: 10 })).toThrow(/moveTo on entity 2: it is a character/)
  Character.stepHeight[hero.eid] = Number.NaN
  expect(() => loop.step()).toThrow(`entity ${hero.eid}: Character.stepHeight must be`)
  Character.stepHeight[hero.eid] = 0
  Velocity.x[hero.eid] = Number.NaN
  expect(() => loop.step()).toThrow(/Velocity.x was set to NaN/)
  physics.setBody(hero.eid, { type: 'dynamic' })
  expect(() => loop.step()).toThrow(/must be 'kinematic'/)
  expect([hero.x, hero.feet]).toEqual([0, expect.closeTo(0, 5)])
})

test('createCharacters makes the controller once, and charactersOf only finds it', () => {
  const { world, loop, physics } = createScene()
  expect(() => charactersOf(world)).toThrow(/no characters\. Call createCharacters\(loop\) first/)
  expect(() => createCharacters(physics)).toThrow(/loop must be made by createLoop/)
  expect(() => createCharacters(createLoop(createWorld()))).toThrow(/Call createPhysics\(loop\) first/)
  expect(createCharacters(loop)).toBe(charactersOf(world))
  expect(() => createCharacters(loop)).toThrow(/has characters already/)
})
