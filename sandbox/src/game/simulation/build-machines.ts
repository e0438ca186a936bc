import { atan2 } from '@tickwise/loop'
import { box, type JointDefinition, physicsOf } from '@tickwise/physics-systems'
import { addEntity, set } from 'bitecs'
import { cellsOf, runsOf, TILE } from './level.js'
import { spawn } from './spawn.js'
import { placeInOrbit } from './systems/follow-orbits.js'
import type { GameWorld } from './world.js'

/** The thickness of platforms and of the seesaw. */
export const DECK = 10
export const WHEEL = { radius: 3 * TILE, period: 11, seats: 4 }
export const SEESAW_LENGTH = 7 * TILE
export const PLANK_LENGTH = 20
/** How far the middle of a bridge hangs below its ends. */
const SAG = 26
/** A platform's mean speed, in pixels a second. */
const PLATFORM_SPEED = 85

/** Builds what moves by itself or gives way: platforms, the wheel, the bridge, the seesaw and crumbling stone. */
export function buildMachines(world: GameWorld): void {
  const { Crumbling, Seesaw } = world.components
  const deckY = (row: number) => row * TILE + DECK / 2
  for (const { column, row, length } of runsOf('-')) {
    const reachX = ((length - 3) * TILE) / 2 - 4
    const x = (column + length / 2) * TILE
    buildPlatform(world, 3 * TILE, { x, y: deckY(row), reachX, period: (4 * reachX) / PLATFORM_SPEED })
  }
  for (const { x, row, length } of runsOf('|', 'down')) {
    const reachY = ((length - 1) * TILE) / 2
    buildPlatform(world, 3 * TILE, {
      x,
      y: deckY(row) + reachY,
      reachY,
      period: (4 * reachY) / PLATFORM_SPEED,
    })
  }
  for (const { x, y } of cellsOf('W')) {
    const { radius, period, seats } = WHEEL
    for (let seat = 0; seat < seats; seat++) {
      buildPlatform(world, 2 * TILE, { x, y, reachX: radius, reachY: radius, period, phase: seat / seats })
    }
  }
  for (const { column, row, length } of runsOf('~'))
    buildBridge(world, column * TILE, row * TILE + 4, length * TILE)
  for (const { x, row } of cellsOf('T')) {
    const b = spawn(world, { x, y: deckY(row), shape: box(SEESAW_LENGTH, DECK), mass: 5 }, Seesaw)
    join(world, { type: 'revolute', b, limits: { lower: -0.33, upper: 0.33 }, spring: { hertz: 0.5 } })
  }
  for (const { x, row } of cellsOf('c')) {
    const y = row * TILE + 10
    spawn(world, { type: 'static', x, y, shape: box(TILE, 20) }, set(Crumbling, { x, y }))
  }
}

function join(world: GameWorld, joint: JointDefinition): void {
  physicsOf(world).addJoint(addEntity(world), joint)
}

function buildPlatform(world: GameWorld, width: number, orbit: Record<string, number>): void {
  const { Orbit, Platform } = world.components
  const eid = addEntity(world, set(Platform, { width }), set(Orbit, orbit))
  const place = placeInOrbit(world, eid, 0)
  physicsOf(world).addBody(eid, { type: 'kinematic', ...place, shape: box(width, DECK), oneWay: true })
}

/** Hinged planks along a parabola, which is near enough to how they will hang. */
function buildBridge(world: GameWorld, left: number, top: number, span: number): void {
  const count = Math.round(span / PLANK_LENGTH)
  const hinge = (i: number) => ({
    x: left + (span * i) / count,
    y: top + (4 * SAG * i * (count - i)) / (count * count),
  })
  const plank = {
    shape: box(PLANK_LENGTH, 8, { radius: 3 }),
    // Heavy, so that the hero does not stretch the hinges, and yet not weighing much on them.
    mass: 0.8,
    gravityScale: 0.12,
    linearDamping: 2.5,
    angularDamping: 2,
  }
  let a = 0
  for (let i = 0; i < count; i++) {
    const [from, to] = [hinge(i), hinge(i + 1)]
    const rotation = atan2(to.y - from.y, to.x - from.x)
    const b = spawn(
      world,
      { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, rotation, ...plank },
      world.components.Plank,
    )
    join(world, { type: 'revolute', a, b, anchorB: { x: -PLANK_LENGTH / 2, y: 0 } })
    a = b
  }
  join(world, { type: 'revolute', b: a, anchorB: { x: PLANK_LENGTH / 2, y: 0 } })
}
