import { createLoop, createRandom } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, chain, circle, createPhysics, physicsOf, tileGrid } from '@tickwise/physics-systems'
import { addEntity, createWorld, hasComponent, removeEntity } from 'bitecs'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { createScene, points, WEIGHTLESS } from './scene.js'

const { NaN: NAN } = Number
const shape = box(1, 1)
const grid = tileGrid({ tiles: [[1]], tileWidth: 1 })
const ORIGIN = { x: 0, y: 0 }

/** Entity 1 is a grid, 2 to 7 are boxes, 8 is a joint, 9 is bare, and 10 has been removed. */
function createYard() {
  const scene = createScene()
  scene.body({ type: 'static', x: -5, shape: tileGrid({ tiles: [Array(10).fill(1)], tileWidth: 1 }) })
  scene.pyramid(3)
  scene.joint({ type: 'revolute', a: 2, b: 3 })
  addEntity(scene.world)
  removeEntity(scene.world, scene.body({ x: 30, shape }))
  scene.physics.applyImpulse(7, 3, 0)
  scene.loop.step(5)
  return { ...scene, history: createHistory(scene.loop) }
}

describe('a call is refused with its cause, and later ticks match a control run', () => {
  test.each([
    [(p) => p.applyImpulse(10, 1, 0), /applyImpulse on entity 10: there is no such entity/],
    [(p) => p.applyImpulse(9, 1, 0), /entity 9: it has no body/],
    [(p) => p.applyImpulse(2, NAN, 0), /entity 2: x must be a finite number.*not NaN/],
    [(p) => p.applyForce(2, 1, 0, { x: 1 }), /point\.y must be .*not undefined/],
    [(p) => p.moveTo(2, { x: 1 }), /not of type 'kinematic'/],
    [(p) => p.addBody(10, { shape }), /no such entity/],
    [(p) => p.addBody(2, { shape }), /has a body already/],
    [(p) => p.addBody(8, { shape }), /it is a joint/],
    [(p) => p.addBody(9, { shape, x: NAN }), /addBody on entity 9: x must be .*not NaN/],
    [
      (p) => p.addBody(9, { shape, velocity: { angular: Infinity } }),
      /velocity\.angular must be .*not Infinity/,
    ],
    [(p) => p.addBody(9, { shape, frction: 1 }), /no option "frction"/],
    [
      (p) => p.addBody(9, { shape, type: 'fixed' }),
      /type must be one of static, kinematic, dynamic, not "fixed"/,
    ],
    [(p) => p.addBody(9, { shape: { width: 1 } }), /shape must be made by box/],
    [(p) => p.addBody(9, { colliders: [{ shape }, { shape, density: -1 }] }), /colliders\[1\]\.density/],
    [(p) => p.addBody(9, { colliders: [{ shape }], friction: 1 }), /cannot stand beside colliders/],
    [(p) => p.addBody(9, { shape: grid }), /a tile grid needs a body of type 'static'/],
    [(p) => p.addCollider(2, { shape: chain(points(0, 0, 1, 0)) }), /a chain has no mass/],
    [(p) => p.setBody(1, { type: 'dynamic' }), /a tile grid needs/],
    [(p) => p.setBody(2, { gravityScale: 0, mass: 0 }), /mass must be .*not 0/],
    [(p) => p.setCollider(2, 0, { friction: 0, shape: grid }), /a tile grid needs/],
    [(p) => p.setBody(2, { friction: 0 }), /"friction" belongs to a collider. Use setCollider/],
    [(p) => p.removeCollider(2, 1), /it has no collider 1/],
    [(p) => p.setCollider(2, { friction: 0 }), /the collider must be its number, 0 for the first/],
    [(p) => p.setTile(1, 10, 0, 0), /column must be a whole number from 0 to 9, not 10/],
    [(p) => p.setTile(2, 0, 0, 0), /it has no tile grid/],
    [(p) => p.addJoint(9, { type: 'rope', b: 2 }), /type must be one of revolute, .*, not "rope"/],
    [(p) => p.addJoint(9, { type: 'weld', a: 2, b: 2 }), /needs two bodies/],
    [
      (p) => p.addJoint(9, { type: 'weld', a: 2, b: 10 }),
      /addJoint on entity 9: b must be an entity with a body, not 10/,
    ],
    [(p) => p.getJoint(9), /it is not a joint\. It may have broken\.$/],
    [(p) => p.setJoint(8, { target: 1 }), /no option "target"\. Use .*restAngle/],
    [(p) => p.addBody(9, { shape, oneWay: 'up' }), /oneWay must be true, false or \{ x, y \}, not "up"/],
    [(p) => p.setCollider(2, 0, { offset: { scaleX: 2 } }), /no option "offset\.scaleX"/],
    [(p) => p.overlapBox({ minx: 0, minY: 0, maxX: 1, maxY: 1 }), /bounds\.minX must be .*not undefined/],
    [(p) => p.overlapShape(shape, { angle: 1 }), /no option "place\.angle"/],
    [(p) => p.events.jointBroken.get(0), /index must be a whole number below the length of 0, not 0/],
    [(p) => Object.assign(p, { sleep: 'no' }), /sleep must be true or false, not "no"/],
    [(p) => Object.assign(p, { hitThreshold: -1 }), /hitThreshold must be 0 or more, not -1/],
    [(p) => p.setJoint(8, { limits: { lower: 1, upper: 0 } }), /leave no room/],
    [(p) => p.setJoint(8, { b: 4 }), /b cannot change/],
    [(p) => p.raycast(ORIGIN, ORIGIN, 1), /direction must not be \(0, 0\)/],
    [(p) => p.raycast(ORIGIN, { x: 1, y: 0 }, NAN), /maxDistance must be/],
    [(p) => Object.assign(p, { gravity: { x: 0, y: NAN } }), /gravity\.y must be/],
    [(p) => Object.assign(p, { substeps: 0 }), /substeps must be a whole number from 1 to 64/],
  ])('%s', (call, cause) => {
    const [scene, control] = [createYard(), createYard()]
    expect(() => call(scene.physics)).toThrow(cause)
    expect(hasComponent(scene.world, 9, scene.Transform)).toBe(false)
    for (const { loop } of [scene, control]) loop.step(30)
    expect(scene.history.hash()).toBe(control.history.hash())
  })
})

describe.each([NAN, Infinity, -1e20])('%d in a column', (value) => {
  test.each([
    'Transform.x',
    'Transform.y',
    'Transform.rotation',
    'Velocity.x',
    'Velocity.y',
    'Velocity.angular',
  ])('is reported for %s, and reaches no body', (name) => {
    const [scene, control] = [createYard(), createYard()]
    const [component, field] = name.split('.')
    scene.physics[component][field][3] = value
    expect(() => scene.loop.step()).toThrow(`entity 3: ${name} was set to ${Math.fround(value)}`)
    for (const { loop } of [scene, control]) loop.step(30)
    expect(scene.history.hash()).toBe(control.history.hash())
  })
})

test('no mix of extreme values that is accepted makes a number that is not finite', () => {
  const extremes = [1e-30, 1e-12, 1e-3, 1, 1, 1, 1e3, 1e9, 1e15]
  for (let seed = 0; seed < 300; seed++) {
    const { loop, physics, body, joint, floor, Transform, Velocity } = createScene({}, { capacity: 64 })
    const random = createRandom(loop, { seed })
    const any = () => random.pick(extremes)
    floor()
    const eids = [body({ y: -0.5, shape })]
    for (let i = 0; i < 3; i++) {
      const settings = ['density', 'friction', 'surfaceSpeed', 'gravityScale', 'linearDamping', 'x']
      const eid = body({
        y: -1,
        shape: random.chance(0.5) ? circle(any()) : box(any(), any()),
        restitution: random.pick([0, 1, 100]),
        offset: { x: random.pick([0, 0, any()]) },
        velocity: { x: any(), angular: any() },
        ...Object.fromEntries(settings.filter(() => random.chance(0.3)).map((name) => [name, any()])),
      })
      physics.applyForce(eid, any(), any(), { x: any(), y: 0 })
      const type = random.pick(['revolute', 'distance', 'prismatic', 'weld'])
      if (random.chance(0.3))
        joint({ type, a: eids[0], b: eid, anchorA: { x: any(), y: 0 }, anchorB: ORIGIN })
      eids.push(eid)
    }
    loop.step(20)
    const numbers = eids.flatMap((eid) =>
      [Transform.x, Transform.y, Transform.rotation, Velocity.x, Velocity.y, Velocity.angular].map(
        (column) => column[eid],
      ),
    )
    expect([seed, numbers.every(Number.isFinite)]).toEqual([seed, true])
  }
})

test('after an overflow, which is a warning, the world works again', () => {
  const { world, loop, body, joint, floor, warnings, Transform } = createScene()
  floor()
  const crate = body({ y: -0.5, shape })
  const speck = body({ x: 9, y: -0.5, shape, density: 1e-9 })
  joint({ type: 'weld', b: speck, anchorA: ORIGIN, anchorB: { x: 1e15, y: 1e15 } })
  loop.step(5)
  expect(warnings).toContainEqual(expect.stringMatching(/was stopped, as the forces on it were too great/))
  removeEntity(world, speck)
  Transform.y[crate] = -3
  loop.step(90)
  expect([Transform.x[crate], Transform.y[crate]]).toEqual([expect.closeTo(0, 2), expect.closeTo(-0.5, 2)])
})

describe('createPhysics', () => {
  afterEach(() => vi.unstubAllGlobals())

  function expectRefusal(options, cause) {
    const loop = createLoop(createWorld(), { capacity: 64 })
    expect(() => createPhysics(loop, options)).toThrow(cause)
    expect(() => physicsOf(loop.world)).toThrow(/has no physics/)
    vi.unstubAllGlobals()
    expect(createPhysics(loop).gravity).toEqual({ x: 0, y: 981 })
    loop.dispose()
  }

  test.each([
    [{ gravty: ORIGIN }, /no option "gravty"/],
    [{ unitsPerMeter: 0 }, /unitsPerMeter must be .*not 0/],
    [{ gravity: 10 }, /gravity must be an object, not 10/],
  ])('refuses %j, and leaves the loop fit for another try', expectRefusal)

  test.each([
    ['WebAssembly', undefined],
    ['SIMD', { validate: () => false }],
  ])('says so on a host with no %s', (_, host) => {
    vi.stubGlobal('WebAssembly', host)
    expectRefusal({}, /needs WebAssembly with SIMD/)
  })

  test('refuses a second physics, and a disposed one says so', () => {
    const { loop, physics, body } = createScene()
    const eid = body({ shape })
    expect(() => createPhysics(loop)).toThrow(/has physics already/)
    loop.dispose()
    expect(() => physics.getBody(eid)).toThrow(/disposed of/)
  })
})

describe('warns once', () => {
  test.each([
    [1, 64, /entity 1 is 91 m across, as unitsPerMeter is 1\./],
    [100, 1, /entity 1 is 0.014 m across, as unitsPerMeter is 100\./],
  ])('at %d units a metre, of boxes %d units wide', (unitsPerMeter, size, message) => {
    const { body, warnings } = createScene({ unitsPerMeter })
    for (let i = 0; i < 3; i++) body({ shape: box(size, size) })
    expect(warnings).toEqual([expect.stringMatching(message)])
  })

  test('of a body at the speed cap, and of nothing in an ordinary scene', () => {
    const { loop, body, floor, warnings, Velocity } = createScene(WEIGHTLESS)
    floor()
    const eid = body({ y: -9, shape, velocity: { x: 399 } })
    loop.step(5)
    expect(warnings).toEqual([])
    for (let i = 0; i < 3; i++) {
      Velocity.x[eid] = 900
      loop.step()
    }
    expect(Velocity.x[eid]).toBeCloseTo(400, 2)
    expect(warnings).toEqual([expect.stringMatching(/entity 2 was slowed to the speed cap of 400 m\/s/)])
  })
})
