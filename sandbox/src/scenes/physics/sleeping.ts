import { registerResource } from '@tickwise/loop'
import { figures } from '../../props/figures.js'
import { palette } from '../../props/palette.js'
import { createPlayground, showPlayground } from '../../props/playground.js'
import type { Scene } from '../../scene.js'

const BASE = 8
const SIDE = 28
const ASLEEP = 0x5d6a9e
const shelves = [230, 600, 970].flatMap((x) => [
  { x, y: 430 },
  { x, y: 830 },
])

function simulate() {
  const playground = createPlayground()
  const { loop, physics, random, Prop, define, wall, every, keepFor } = playground
  const brick = define(figures.box(SIDE, SIDE))
  const bricks = shelves.flatMap(({ x, y }) => {
    wall(x, y + 8, 300, 16)
    return Array.from({ length: BASE }, (_, row) =>
      Array.from({ length: BASE - row }, (_, i) =>
        brick({ x: x + (i - (BASE - row - 1) / 2) * SIDE, y: y - (row + 0.5) * SIDE }),
      ),
    ).flat()
  })

  const ball = define(figures.ball(12))
  every(1.6, function disturb(round) {
    const { x, y } = shelves[(round * 5) % shelves.length]
    keepFor(1, ball({ x: x + random.range(-80, 80), y: y - 350, restitution: 0.6, tint: palette.coral }))
  })

  const census = registerResource(loop, 'census', { awake: 0 })
  loop.addSystem('postFixed', function colourBySleep() {
    census.awake = 0
    for (const eid of bricks) {
      const isAsleep = physics.isSleeping(eid)
      Prop.tint[eid] = isAsleep ? ASLEEP : palette.amber
      if (!isAsleep) census.awake++
    }
  })
  return { ...playground, bricks, census }
}

export const sleeping: Scene<ReturnType<typeof simulate>> = {
  id: 'sleeping',
  title: 'Sleeping',
  caption:
    'Each stack falls asleep as a whole, and turns blue. A touch wakes that stack and no other: try dragging a brick.',
  simulate,
  present(simulation, stage) {
    const { loop, bricks, census } = simulation
    showPlayground(simulation, stage)
    const label = stage.label('', 600, 40)
    loop.addSystem('render', function showCensus() {
      label.textContent = `${census.awake} of ${bricks.length} bricks are awake`
    })
  },
}
