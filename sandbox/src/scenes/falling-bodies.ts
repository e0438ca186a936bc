import { sin, type TickTime } from '@tickwise/loop'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { figures } from '../props/figures.js'
import { hue, palette } from '../props/palette.js'
import { createPlayground, showPlayground, WIDTH } from '../props/playground.js'
import type { Scene } from '../scene.js'

const SPACING = 21
const COLUMNS = 52
const SPOUTS = 3
/** Bodies that each spout pours a second. */
const FLOW = 22

function simulate(count: number) {
  const playground = createPlayground()
  const { world, loop, physics, random, Prop, define, add, tank } = playground
  // Tall enough for the bodies that start above the picture.
  tank(3000)
  for (const side of [-1, 1]) {
    const place = { x: WIDTH / 2 + side * 290, y: 250, rotation: Math.PI / 2, velocity: { angular: side } }
    add(figures.capsule(9, 230), { type: 'kinematic', ...place, tint: palette.chalk })
  }
  add(figures.ball(46, 'solid'), { type: 'static', x: WIDTH / 2, y: 290 })

  const kinds = [
    figures.box(11, 11),
    figures.box(15, 12),
    figures.ball(5.5),
    figures.ball(7.5),
    figures.capsule(4, 18),
  ].map(define)
  const bodies = Array.from({ length: count }, (_, i) =>
    random.pick(kinds)({
      x: WIDTH / 2 + ((i % COLUMNS) - (COLUMNS - 1) / 2) * SPACING + random.range(-1, 1),
      y: 120 - Math.floor(i / COLUMNS) * SPACING,
      rotation: random.range(-3, 3),
      tint: hue(0.85 - (0.85 * i) / count),
    }),
  )

  /** Takes the bodies that have lain longest back to the top, so that there is always motion to look at. */
  function pour(_: unknown, { dt, elapsed }: TickTime) {
    const poured = (seconds: number) => Math.floor(Math.max(0, seconds - 3) * FLOW * SPOUTS)
    for (let i = poured(elapsed); i < poured(elapsed + dt); i++) {
      const eid = bodies[i % count]
      const spout = (i % SPOUTS) - (SPOUTS - 1) / 2
      const x = WIDTH / 2 + spout * 330 + 110 * sin(elapsed * 0.7) + random.range(-45, 45)
      transformsOf(world).teleport(eid, { x, y: random.range(-140, -60) })
      physics.Velocity.x[eid] = 0
      physics.Velocity.y[eid] = 150
      Prop.tint[eid] = hue((-0.85 * i) / count)
    }
  }
  loop.addSystem('fixed', pour)
  return playground
}

export const fallingBodies: Scene<ReturnType<typeof simulate>> = {
  id: 'falling-bodies',
  title: 'Falling bodies',
  caption:
    'Thousands of bodies, simulated at a fixed rate and drawn at your screen’s. Take the tick rate down to 10, then switch interpolation off and on.',
  count: { label: 'bodies', min: 500, max: 5000, step: 100, initial: 3000 },
  simulate,
  present: showPlayground,
}
