import { circle, type Vector } from '@tickwise/physics-systems'
import type { Graphics } from 'pixi.js'
import { figures, ring } from '../../props/figures.js'
import { palette } from '../../props/palette.js'
import { createPlayground, showPlayground } from '../../props/playground.js'
import { sketch } from '../../props/sketch.js'
import type { Scene } from '../../scene.js'

const DRIFTER = 0x7480b4
const LAMP = { x: 300, y: 270, reach: 210 }
const rays = ring(120, () => 1)
const PROBE_RADIUS = 30
const probe = circle(PROBE_RADIUS)

function simulate() {
  const elastic = { restitution: 1, friction: 0 }
  const playground = createPlayground({ gravity: { x: 0, y: 0 }, restitutionThreshold: 0, sleep: false })
  const { random, define, room, label } = playground
  room(elastic)
  const kinds = [
    figures.box(64, 44),
    figures.ball(28),
    figures.capsule(16, 80),
    figures.polygon(ring(3, () => 42)),
  ].map(define)
  for (let i = 0; i < 35; i++) {
    const velocity = { x: random.range(-40, 40), y: random.range(-40, 40), angular: random.range(-1, 1) }
    const place = { x: 130 + (i % 7) * 156, y: 130 + Math.floor(i / 7) * 160 }
    kinds[i % kinds.length]({ ...place, velocity, ...elastic, tint: DRIFTER })
  }
  label('raycast', LAMP.x, LAMP.y + 30)
  label('raycastAll', 110, 520)
  label('shapeCast', 900, 62)
  label('overlapBox', 300, 640)
  label('overlapShape', 700, 610)
  label('overlapPoint', 1020, 690)
  return playground
}

const dot = (pen: Graphics, { x, y }: Vector, color: number) => pen.circle(x, y, 7).fill(color)
const line = (pen: Graphics, from: Vector, to: Vector, color: number) =>
  pen.moveTo(from.x, from.y).lineTo(to.x, to.y).stroke({ color, width: 2 })
const along = (from: Vector, { x, y }: Vector, distance: number) => ({
  x: from.x + x * distance,
  y: from.y + y * distance,
})

export const queries: Scene<ReturnType<typeof simulate>> = {
  id: 'queries',
  title: 'Queries',
  caption:
    'Rays, a shape cast and three overlap tests, all asked afresh in every frame. They never change the simulation. Drag a body into their way.',
  simulate,
  present(simulation, stage) {
    const { physics } = simulation
    const renderer = showPlayground(simulation, stage)

    sketch(renderer, function castRays(pen, { elapsed }) {
      const lit = rays.map((ray) =>
        along(LAMP, ray, physics.raycast(LAMP, ray, LAMP.reach)?.distance ?? LAMP.reach),
      )
      pen.poly(lit).fill({ color: palette.amber, alpha: 0.22 })
      dot(pen, LAMP, palette.amber)

      const laser = { x: 50, y: 545 }
      const aim = { x: Math.cos(0.04 * Math.sin(elapsed)), y: Math.sin(0.04 * Math.sin(elapsed)) }
      line(pen, laser, along(laser, aim, 1110), palette.coral)
      for (const { point, normal } of physics.raycastAll(laser, aim, 1200)) {
        line(dot(pen, point, palette.coral), point, along(point, normal, 30), palette.chalk)
      }
    })

    sketch(renderer, function castShape(pen, { elapsed }) {
      const start = { x: 900, y: 115 }
      const aim = { x: Math.sin(0.6 * Math.sin(elapsed / 2)), y: Math.cos(0.6 * Math.sin(elapsed / 2)) }
      const hit = physics.shapeCast(probe, start, aim, 380)
      const end = along(start, aim, hit?.distance ?? 380)
      pen.moveTo(start.x, start.y).lineTo(end.x, end.y)
      pen.stroke({ color: palette.teal, alpha: 0.15, width: 2 * PROBE_RADIUS, cap: 'round' })
      pen.circle(end.x, end.y, PROBE_RADIUS).stroke({ color: palette.teal, width: 3 })
      if (hit) dot(pen, hit.point, palette.teal)
    })

    const disc = circle(100)
    sketch(renderer, function findOverlaps(pen) {
      const mark = (found: number[], color: number) => {
        pen.fill({ color, alpha: 0.12 }).stroke({ color, width: 2 })
        for (const eid of found) dot(pen, renderer.poseOf(eid), color)
      }
      pen.rect(130, 660, 340, 160)
      mark(physics.overlapBox({ minX: 130, minY: 660, maxX: 470, maxY: 820 }), palette.sky)
      pen.circle(700, 730, 100)
      mark(physics.overlapShape(disc, { x: 700, y: 730 }), palette.violet)
      pen.star(1020, 730, 4, 16, 4)
      mark(physics.overlapPoint({ x: 1020, y: 730 }), palette.lime)
    })
  },
}
