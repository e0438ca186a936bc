import { addComponent } from 'bitecs'
import { figures } from '../../props/figures.js'
import { palette } from '../../props/palette.js'
import { createPlayground, showPlayground } from '../../props/playground.js'
import { sketch } from '../../props/sketch.js'
import type { Scene } from '../../scene.js'

const MUZZLE_X = 110
const TARGET_X = 760
const SPEED = 9000
const ROUND_SECONDS = 1.6

const lanes = [
  {
    y: 170,
    name: 'any body, at a static plank: stopped',
    target: 'static',
    bullet: false,
    tint: palette.teal,
  },
  {
    y: 450,
    name: 'any body, at a dynamic plank: it can pass',
    target: 'dynamic',
    bullet: false,
    tint: palette.coral,
  },
  {
    y: 730,
    name: 'bullet: true, at a dynamic plank: it hits',
    target: 'dynamic',
    bullet: true,
    tint: palette.amber,
  },
] as const

function simulate() {
  const playground = createPlayground({ gravity: { x: 0, y: 0 } })
  const { world, loop, define, wall, every, keepFor, label } = playground
  const Shot = loop.defineComponent('Shot')
  const plank = define(figures.box(8, 170))
  const shot = define(figures.ball(9))
  wall(1150, 450, 20, 800)
  for (const { y, name } of lanes) {
    wall(MUZZLE_X - 50, y, 70, 30)
    label(name, 420, y - 50)
  }

  every(ROUND_SECONDS, function fire() {
    for (const { y, target, bullet, tint } of lanes) {
      const heavy = { density: 40, linearDamping: 2, angularDamping: 2, tint: palette.chalk }
      keepFor(ROUND_SECONDS - 0.1, plank({ type: target, x: TARGET_X, y: y + 20, ...heavy }))
      const eid = shot({ x: MUZZLE_X, y, velocity: { x: SPEED }, bullet, tint })
      addComponent(world, eid, Shot)
      keepFor(ROUND_SECONDS - 0.1, eid)
    }
  })
  return { ...playground, Shot }
}

export const continuous: Scene<ReturnType<typeof simulate>> = {
  id: 'continuous',
  title: 'Fast bodies',
  caption:
    'Each shot flies at 90 m/s, which is 19 plank widths a tick at 60 Hz. Static colliders always stop it, and moving ones stop a bullet.',
  simulate,
  present(simulation, stage) {
    const { loop, Prop, Shot } = simulation
    const renderer = showPlayground(simulation, stage)
    sketch(renderer, function drawTracers(pen) {
      for (const eid of loop.query([Shot])) {
        const { x, y } = renderer.poseOf(eid)
        const lane = lanes.find(({ tint }) => tint === Prop.tint[eid])
        if (lane) pen.moveTo(MUZZLE_X, lane.y).lineTo(x, y).stroke({ color: lane.tint, width: 4, alpha: 0.4 })
      }
    })
  },
}
