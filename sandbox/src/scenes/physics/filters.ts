import { figures } from '../../props/figures.js'
import { palette } from '../../props/palette.js'
import { createPlayground, type Playground, showPlayground } from '../../props/playground.js'
import type { Scene } from '../../scene.js'

const teams = [palette.coral, palette.lime, palette.sky].map((tint, i) => {
  // Layer 1 is everything else's.
  const layer = 2 << i
  return { tint, layer, mask: layer | 1 }
})

function addSieve({ random, define, add, every, keepFor, label }: Playground) {
  const tray = figures.chain([
    { x: -140, y: -90 },
    { x: -110, y: 0 },
    { x: 110, y: 0 },
    { x: 140, y: -90 },
  ])
  teams.forEach((team, i) => {
    add(tray, { type: 'static', x: 220, y: 380 + 210 * i, ...team })
  })
  const ball = define(figures.ball(13))
  every(0.15, function dropMixed(round) {
    keepFor(9, ball({ x: random.range(130, 310), y: 110, ...teams[round % teams.length] }))
  })
  label('layers and masks', 220, 60)
}

function addSensor({ loop, physics, random, Prop, define, add, every, keepFor, label }: Playground) {
  const zone = add(figures.ball(110, 'solid'), {
    type: 'static',
    x: 600,
    y: 450,
    sensor: true,
    tint: palette.amber,
  })
  const flake = define(figures.box(22, 22))
  every(0.2, function dropFlake() {
    const drifting = { linearDamping: 5, velocity: { angular: random.range(-4, 4) }, tint: palette.violet }
    keepFor(4, flake({ x: random.range(460, 740), y: 110, ...drifting }))
  })
  loop.addSystem('postFixed', function colourVisitors() {
    for (const { a, b } of physics.events.sensorEnter) if (a === zone) Prop.tint[b] = palette.amber
    for (const { a, b } of physics.events.sensorExit) if (a === zone) Prop.tint[b] = palette.violet
  })
  label('a sensor', 600, 60)
}

function addLedges({ physics, add, wall, every, label }: Playground) {
  const LEDGES = 3
  wall(980, 808, 280, 16)
  for (let i = 1; i <= LEDGES; i++) wall(980, 804 - 180 * i, 220, 8, { oneWay: true, tint: palette.teal })
  const hopper = add(figures.box(50, 50, 10), { x: 980, y: 775, fixedRotation: true })
  every(1.1, function hop(round) {
    if (round % (2 * LEDGES) < LEDGES) physics.Velocity.y[hopper] = -680
    else physics.dropThrough(hopper)
  })
  label('one-way, and dropThrough', 980, 60)
}

function simulate() {
  const playground = createPlayground()
  addSieve(playground)
  addSensor(playground)
  addLedges(playground)
  return playground
}

export const filters: Scene<ReturnType<typeof simulate>> = {
  id: 'filters',
  title: 'Filters and sensors',
  caption:
    'Each ball meets only the tray of its colour. The sensor notices what passes and stops nothing. The ledges are solid only from above.',
  simulate,
  present: showPlayground,
}
