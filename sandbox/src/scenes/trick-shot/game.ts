import { cos, sin } from '@tickwise/loop'
import { addComponent, type EntityId, hasComponent, removeComponent, removeEntity } from 'bitecs'
import { figures } from '../../props/figures.js'
import { hue, palette } from '../../props/palette.js'
import { createPlayground, FLOOR, WIDTH } from '../../props/playground.js'

export const CANNON = { x: WIDTH / 2, y: 100, length: 56 }
export const BALL_RADIUS = 13
export const PEG_RADIUS = 18
const MUZZLE_SPEED = 620
const BALL_SECONDS = 10
/** How long a peg that was struck stays lit, in seconds. */
const GLOW_SECONDS = 0.6
/** With fewer pegs left, the board is laid anew. */
const FEW_PEGS = 12

/** Fires the cannon, at an angle in radians from +x towards +y. */
export const shot = (angle: number) => ({ type: 'shoot', angle })

export function simulate() {
  const playground = createPlayground({
    actions: { trigger: 'button', turn: 'axis', x: 'number', y: 'number' },
    gravity: { x: 0, y: 700 },
  })
  const { world, loop, physics, input, Prop, define, add, room, keepFor } = playground
  const Ball = loop.defineComponent('Ball', { firedAt: 'u32' })
  const Peg = loop.defineComponent('Peg')
  const addBall = define(figures.ball(BALL_RADIUS, 'solid'))
  const addPeg = define(figures.ball(PEG_RADIUS, 'solid'))

  room()
  for (const side of [-1, 1]) {
    const paddle = { type: 'kinematic', x: CANNON.x + side * 300, y: 735, tint: palette.chalk } as const
    add(figures.capsule(10, 190), { ...paddle, velocity: { angular: side * 0.35 } })
  }

  function layPegs() {
    for (const peg of loop.query([Peg])) removeEntity(world, peg)
    for (let row = 0; row < 4; row++) {
      const count = 9 - (row % 2)
      for (let i = 0; i < count; i++) {
        const offset = (i - (count - 1) / 2) * 116
        const place = { x: CANNON.x + offset, y: 330 + row * 88 - (offset * offset) / 3000 }
        addComponent(world, addPeg({ type: 'static', ...place, tint: hue(place.x / 1400) }), Peg)
      }
    }
  }
  layPegs()

  /** The ball in flight, or 0. */
  const ball = (): EntityId => loop.query([Ball])[0] ?? 0

  loop.addSystem('fixed', function shoot(_, { tick }) {
    for (const command of input.commands()) {
      // A command can be the lab's, or anything at all from a file.
      const { type, angle } = Object(command) as ReturnType<typeof shot>
      if (type !== 'shoot' || !(Math.abs(angle) <= 2 * Math.PI)) continue
      if (ball()) removeEntity(world, ball())
      const [x, y] = [cos(angle), sin(angle)]
      const eid = addBall({
        x: CANNON.x + x * CANNON.length,
        y: CANNON.y + y * CANNON.length,
        velocity: { x: x * MUZZLE_SPEED, y: y * MUZZLE_SPEED },
        restitution: 0.8,
        tint: palette.chalk,
      })
      addComponent(world, eid, Ball)
      Ball.firedAt[eid] = tick
      keepFor(BALL_SECONDS, eid)
    }
  })

  function strike(peg: EntityId) {
    if (!hasComponent(world, peg, Peg)) return
    removeComponent(world, peg, Peg)
    Prop.tint[peg] = 0xffffff
    keepFor(GLOW_SECONDS, peg)
  }

  loop.addSystem('postFixed', function score() {
    const eid = ball()
    if (!eid) {
      if (loop.query([Peg]).length < FEW_PEGS) layPegs()
      return
    }
    for (const { a, b } of physics.events.contactBegin) if (a === eid || b === eid) strike(a === eid ? b : a)
    if (physics.Transform.y[eid] > FLOOR - 2 * BALL_RADIUS) removeEntity(world, eid)
  })

  return { ...playground, Ball, Peg, ball }
}

export type Game = ReturnType<typeof simulate>
