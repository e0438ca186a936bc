import { cos, createLoop, createRandom, log, sin } from '@tickwise/loop'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { createRenderer } from '@tickwise/render-pixi'
import { addEntity, createWorld } from 'bitecs'
import { Texture } from 'pixi.js'
import { hue } from '../../props/palette.js'
import type { Scene } from '../../scene.js'
import { onWarning } from '../../warnings.js'

const RADIUS = 560
const FLATNESS = 0.68

function simulate(count: number) {
  const world = createWorld()
  const loop = createLoop(world, { capacity: count + 1, onWarning })
  const random = createRandom(loop)
  const { Transform, add } = transformsOf(world)
  const Star = loop.defineComponent('Star', { speedX: 'f32', speedY: 'f32', pull: 'f32', tint: 'u32' })

  // Each star keeps to an ellipse, and the wider ellipses are turned further. Where they crowd, there is an arm.
  for (let i = 0; i < count; i++) {
    const share = Math.min(1.1, -0.4 * log(1 - 0.92 * random.next()) + random.range(0, 0.08))
    const [long, short] = [share * RADIUS, share * RADIUS * FLATNESS]
    const tilt = 7 * share + random.range(-0.2, 0.2)
    const phase = random.range(0, 2 * Math.PI)
    const rate = 0.4 / (0.25 + share)
    const turned = (x: number, y: number) => [x * cos(tilt) - y * sin(tilt), x * sin(tilt) + y * cos(tilt)]
    const [x, y] = turned(long * cos(phase), short * sin(phase))
    const scale = random.chance(0.01) ? 4 : random.range(1.2, 2.4)

    const eid = addEntity(world, Star)
    add(eid, { x, y, scaleX: scale, scaleY: scale })
    ;[Star.speedX[eid], Star.speedY[eid]] = turned(rate * long * sin(phase), -rate * short * cos(phase))
    Star.pull[eid] = rate * rate
    Star.tint[eid] = hue(1.17 - 0.62 * share + random.range(-0.04, 0.04))
  }

  loop.addSystem('fixed', function orbit(_, { dt }) {
    const { x, y } = Transform
    const { speedX, speedY, pull } = Star
    for (const eid of loop.query([Star])) {
      speedX[eid] -= pull[eid] * x[eid] * dt
      speedY[eid] -= pull[eid] * y[eid] * dt
      x[eid] += speedX[eid] * dt
      y[eid] += speedY[eid] * dt
    }
  })
  return { loop, Star }
}

export const galaxy: Scene<ReturnType<typeof simulate>> = {
  id: 'galaxy',
  title: '100,000 sprites',
  caption:
    'Each star is an entity, and all are one batch. The GPU blends between ticks, so at a tick rate of 10 most frames cost the CPU next to nothing.',
  count: { label: 'sprites', min: 5000, max: 200_000, step: 5000, initial: 100_000 },
  simulate,
  present({ loop, Star }, stage) {
    const renderer = createRenderer(loop, stage.app)
    stage.fit(renderer, { minX: -RADIUS, minY: -RADIUS, maxX: RADIUS, maxY: RADIUS })
    const look = { textures: [Texture.WHITE], tint: Star.tint, alpha: 0.5, anchorX: 0.5, anchorY: 0.5 }
    renderer.defineBatch([Star], look).blendMode = 'add'
  },
}
