import { createRenderer } from '@tickwise/render-pixi'
import { figures } from '../../props/figures.js'
import { hue, palette } from '../../props/palette.js'
import { createPlayground } from '../../props/playground.js'
import type { Scene } from '../../scene.js'

/** Each box is a metre across. */
const SIDE = 30

function simulate(count: number) {
  const playground = createPlayground({ unitsPerMeter: SIDE, sleep: false })
  const { define, wall, every, keepFor } = playground
  const base = Math.floor((Math.sqrt(8 * count + 1) - 1) / 2)
  const size = base * SIDE
  wall(0, size / 80, 40 * size, size / 40)
  const brick = define(figures.box(SIDE, SIDE))
  for (let row = 0; row < base; row++) {
    const tint = hue(0.85 - (0.85 * row) / base)
    for (let i = 0; i < base - row; i++) {
      brick({ x: (i - (base - row - 1) / 2) * SIDE, y: -(row + 0.5) * SIDE, tint })
    }
  }

  const ball = define(figures.ball(size / 24))
  every(6, function throwBall(round) {
    if (round === 0) return
    const side = round % 2 ? -1 : 1
    const velocity = { x: -side * 7 * SIDE * Math.sqrt(base), y: 0 }
    keepFor(10, ball({ x: side * size, y: -0.7 * size, velocity, density: 12, tint: palette.chalk }))
  })
  return {
    ...playground,
    bounds: { minX: -0.7 * size, minY: -1.05 * size, maxX: 0.7 * size, maxY: size / 20 },
  }
}

export const pyramid: Scene<ReturnType<typeof simulate>> = {
  id: 'pyramid',
  title: 'Pyramid',
  caption:
    'Every box bears on the ones below, with sleeping off. It stands for six seconds, and then a ball arrives.',
  count: { label: 'boxes', min: 250, max: 20_100, step: 50, initial: 5050 },
  simulate,
  present({ loop, bounds }, stage) {
    stage.fit(createRenderer(loop, stage.app), bounds)
  },
}
