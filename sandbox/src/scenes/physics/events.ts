import { createChannel, registerResource } from '@tickwise/loop'
import { figures } from '../../props/figures.js'
import { nthColour, palette } from '../../props/palette.js'
import { createPlayground, showPlayground } from '../../props/playground.js'
import { sketch } from '../../props/sketch.js'
import type { Scene } from '../../scene.js'

const BINS = 9
const BIN_WIDTH = 120
const binX = (bin: number) => 600 + (bin - (BINS - 1) / 2) * BIN_WIDTH
const RIPPLE_SECONDS = 0.5

function simulate() {
  const playground = createPlayground()
  const { loop, physics, random, Prop, define, wall, every, keepFor } = playground
  const peg = define(figures.ball(15, 'solid'))
  const pegs = new Set<number>()
  for (let row = 0; row < 6; row++) {
    for (let x = 120 + (row % 2) * 48; x < 1100; x += 96)
      pegs.add(peg({ type: 'static', x, y: 170 + row * 88 }))
  }
  for (let i = 0; i <= BINS; i++) wall(binX(i - 0.5), 770, 8, 110)
  const bins = Array.from({ length: BINS }, (_, i) =>
    wall(binX(i), 800, BIN_WIDTH - 24, 40, { sensor: true, tint: palette.teal }),
  )

  const ball = define(figures.ball(14))
  every(0.15, function dropBall(round) {
    keepFor(8, ball({ x: random.range(330, 870), y: -20, restitution: 0.45, tint: nthColour(round) }))
  })

  const score = registerResource(loop, 'score', { bins: bins.map(() => 0) })
  const hits = createChannel<{ x: number; y: number; speed: number }>(loop, 'hits')
  loop.addSystem('postFixed', function react() {
    const { contactBegin, contactEnd, hit, sensorEnter } = physics.events
    // A is the collider that was added first, so a peg is always A.
    for (const { a } of contactBegin) if (pegs.has(a)) Prop.tint[a] = palette.chalk
    for (const { a } of contactEnd) {
      if (pegs.has(a) && physics.contactsOf(a).length === 0) Prop.tint[a] = palette.slate
    }
    for (const { point, speed } of hit) hits.send({ x: point.x, y: point.y, speed })
    for (const { a } of sensorEnter) if (bins.includes(a)) score.bins[bins.indexOf(a)]++
  })
  return { ...playground, score, hits }
}

export const events: Scene<ReturnType<typeof simulate>> = {
  id: 'events',
  title: 'Events',
  caption:
    'A peg is lit from a contact’s begin to its end. Each hit ripples from its point, wider the faster it was, and sensors count what falls through.',
  simulate,
  present(simulation, stage) {
    const { score, hits } = simulation
    const reader = hits.frameReader()
    const labels = score.bins.map((_, bin) => stage.label('', binX(bin), 855))
    let ripples: { x: number; y: number; speed: number; age: number }[] = []

    sketch(showPlayground(simulation, stage), function drawEvents(pen, { gameDelta }) {
      for (const hit of reader.read()) ripples.push({ ...hit, age: 0 })
      for (const ripple of ripples) ripple.age += gameDelta / RIPPLE_SECONDS
      ripples = ripples.filter(({ age }) => age < 1)
      for (const { x, y, speed, age } of ripples) {
        pen
          .circle(x, y, 4 + (Math.sqrt(age) * speed) / 10)
          .stroke({ color: palette.amber, width: 3, alpha: 1 - age })
      }
      labels.forEach((label, bin) => {
        label.textContent = String(score.bins[bin])
      })
    })
  },
}
