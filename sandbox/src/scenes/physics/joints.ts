import { cos, sin } from '@tickwise/loop'
import type { EntityId } from 'bitecs'
import { figures } from '../../props/figures.js'
import { palette } from '../../props/palette.js'
import { createPlayground, type Playground, showPlayground } from '../../props/playground.js'
import type { Scene } from '../../scene.js'

function addRevolute({ define, add, join, label }: Playground) {
  const crank = add(figures.capsule(10, 130), { x: 130, y: 150, tint: palette.coral })
  join({ type: 'revolute', b: crank, motor: { speed: 2 } })
  const link = define(figures.capsule(8, 86))
  let previous: EntityId = 0
  for (const x of [315, 385]) {
    const b = link({ x, y: 90, rotation: Math.PI / 2, canSleep: false, tint: palette.coral })
    join({ type: 'revolute', a: previous, b, anchorB: { x: 0, y: 35 } })
    previous = b
  }
  label('revolute: a motor, and two hinges', 220, 290)
}

function addDistance({ define, join, label }: Playground) {
  const bob = define(figures.ball(20))
  const hang = (x: number, bobX: number, y: number) =>
    ({ type: 'distance', b: bob({ x: bobX, y, tint: palette.amber }), anchorA: { x, y: 60 } }) as const
  join(hang(520, 560, 220))
  join({ ...hang(650, 690, 90), limits: { upper: 170 } })
  join({ ...hang(780, 780, 230), length: 100, spring: { hertz: 1, dampingRatio: 0 } })
  label('distance: rod, rope and spring', 650, 290)
}

function addPrismatic({ physics, add, every, join, label }: Playground) {
  const piston = add(figures.box(110, 26), { x: 1010, y: 130, tint: palette.lime })
  add(figures.box(40, 40), { x: 1010, y: 97, tint: palette.lime })
  const slider = { axis: { x: 0, y: -1 }, anchorA: { x: 1010, y: 255 }, anchorB: { x: 0, y: 0 } }
  const joint = join({ type: 'prismatic', b: piston, ...slider, limits: { lower: 30, upper: 150 } })
  every(1.5, function pump(round) {
    physics.setJoint(joint, { motor: { speed: round % 2 ? 110 : -110, maxForce: 5000 } })
  })
  label('prismatic: a motor and limits', 1010, 290)
}

function addWeld({ define, wall, every, keepFor, join, label }: Playground) {
  const piece = define(figures.box(60, 16))
  let previous = wall(70, 430, 30, 90)
  for (let i = 0; i < 4; i++) {
    const b = piece({ x: 115 + 60 * i, y: 430, tint: palette.teal })
    join({
      type: 'weld',
      a: previous,
      b,
      anchorB: { x: -30, y: 0 },
      spring: { hertz: 26, dampingRatio: 0.2 },
    })
    previous = b
  }
  const ball = define(figures.ball(15))
  every(2.5, function dive() {
    keepFor(0.9, ball({ x: 290, y: 335, density: 1.5, tint: palette.chalk }))
  })
  label('weld, with a spring', 220, 580)
}

function addBreakable({ loop, physics, Prop, define, every, keepFor, join, label }: Playground) {
  const SECONDS = 4
  const PLANKS = 8
  const plank = define(figures.box(44, 12))
  const boulder = define(figures.ball(26))
  // They meet only each other, so the wreck falls past the car.
  const apart = { layer: 2, mask: 2 }
  every(SECONDS, function buildBridge() {
    const hinge = { type: 'revolute', breakForce: 9000 } as const
    let previous: EntityId = 0
    for (let i = 0; i < PLANKS; i++) {
      const b = plank({ x: 489 + 46 * i, y: 450, ...apart, tint: palette.sky })
      keepFor(SECONDS - 0.1, b)
      join({ ...hinge, a: previous, b, anchorB: { x: -23, y: 0 } })
      previous = b
    }
    join({ ...hinge, b: previous, anchorB: { x: 23, y: 0 } })
  })
  every(SECONDS / 2, function dropBoulder(round) {
    if (round % 2) keepFor(2, boulder({ x: 640, y: 335, density: 5, ...apart, tint: palette.chalk }))
  })
  loop.addSystem('postFixed', function markBreaks() {
    for (const { a, b } of physics.events.jointBroken) Prop.tint[a] = Prop.tint[b] = palette.coral
  })
  label('breakForce', 650, 580)
}

function addTarget({ loop, physics, add, join, label }: Playground) {
  const targetAt = (seconds: number) => ({ x: 1010 + 100 * sin(2 * seconds), y: 400 + 40 * sin(4 * seconds) })
  const b = add(figures.box(56, 56, 8), { x: 1030, y: 420, angularDamping: 2, tint: palette.violet })
  const joint = join({ type: 'target', b, target: targetAt(0), spring: { hertz: 1 } })
  loop.addSystem('fixed', function moveTarget(_, { elapsed }) {
    physics.setJoint(joint, { target: targetAt(elapsed) })
  })
  label('target', 1010, 580)
}

function addCar({ loop, physics, define, add, join, label }: Playground) {
  const bumps = Array.from({ length: 111 }, (_, i) => ({ x: 50 + 10 * i, y: 825 + 9 * cos(i / 2.2) }))
  const road = [{ x: 50, y: 720 }, ...bumps, { x: 1150, y: 720 }]
  add(figures.chain(road), { type: 'static', friction: 1 })
  const body = add(figures.box(150, 30, 12), { x: 200, y: 735, tint: palette.amber })
  const tyre = define(figures.ball(22))
  const axles = [-55, 55].map((x) => {
    const b = tyre({ x: 200 + x, y: 780, friction: 1.5, density: 2, tint: palette.chalk })
    return join({
      type: 'wheel',
      a: body,
      b,
      limits: { lower: -22, upper: 12 },
      motor: { speed: 9, maxTorque: 12_000 },
    })
  })
  loop.addSystem('fixed', function turnBack() {
    const fromMiddle = physics.Transform.x[body] - 600
    if (Math.abs(fromMiddle) < 380) return
    for (const axle of axles) physics.setJoint(axle, { motor: { speed: -9 * Math.sign(fromMiddle) } })
  })
  label('wheel: suspension and a motor', 600, 872)
}

function simulate() {
  const playground = createPlayground()
  for (const addExhibit of [
    addRevolute,
    addDistance,
    addPrismatic,
    addWeld,
    addBreakable,
    addTarget,
    addCar,
  ]) {
    addExhibit(playground)
  }
  return playground
}

export const joints: Scene<ReturnType<typeof simulate>> = {
  id: 'joints',
  title: 'Joints',
  caption: 'Every kind of joint, with limits, motors and springs. Drag any part to feel what holds it.',
  simulate,
  present: showPlayground,
}
