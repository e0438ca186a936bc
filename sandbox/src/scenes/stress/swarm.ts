import { createRenderer } from '@tickwise/render-pixi'
import { figures } from '../../props/figures.js'
import { hue, palette } from '../../props/palette.js'
import { createPlayground } from '../../props/playground.js'
import type { Scene } from '../../scene.js'

const SPACING = 40

function simulate(count: number) {
  const playground = createPlayground({ gravity: { x: 0, y: 0 }, restitutionThreshold: 0, sleep: false })
  const { random, define, add, wall } = playground
  const columns = Math.ceil(Math.sqrt((count * 4) / 3))
  const width = (columns + 1) * SPACING
  const height = (Math.ceil(count / columns) + 1) * SPACING
  const thickness = width / 60
  for (const x of [-thickness / 2, width + thickness / 2]) wall(x, height / 2, thickness, height)
  for (const y of [-thickness / 2, height + thickness / 2])
    wall(width / 2, y, width + 2 * thickness, thickness)

  // It starts between two rows of balls, and its tips move at the same speed in a room of any size.
  const paddle = { x: width / 2, y: (Math.floor(count / columns / 2) + 0.5) * SPACING, rotation: Math.PI / 2 }
  const velocity = { angular: 1200 / height }
  add(figures.capsule(7, 0.8 * height), { type: 'kinematic', ...paddle, velocity, tint: palette.chalk })

  const ball = define(figures.ball(13, 'solid'))
  for (let i = 0; i < count; i++) {
    const x = ((i % columns) + 1) * SPACING
    ball({
      x,
      y: (Math.floor(i / columns) + 1) * SPACING,
      velocity: { x: random.range(-150, 150), y: random.range(-150, 150) },
      restitution: 0.95,
      friction: 0,
      tint: hue((0.85 * x) / width),
    })
  }
  const margin = 2 * thickness
  return {
    ...playground,
    bounds: { minX: -margin, minY: -margin, maxX: width + margin, maxY: height + margin },
  }
}

export const swarm: Scene<ReturnType<typeof simulate>> = {
  id: 'swarm',
  title: 'Swarm',
  caption:
    'Tens of thousands of bouncing balls, none asleep, stirred by a paddle. Raise the count until time is dropped: the game slows down and goes on drawing.',
  count: { label: 'bodies', min: 1000, max: 50_000, step: 1000, initial: 20_000 },
  simulate,
  present({ loop, bounds }, stage) {
    stage.fit(createRenderer(loop, stage.app), bounds)
  },
}
