import { box, charactersOf, circle, tileGrid } from '@tickwise/physics-systems'
import { addEntity, set } from 'bitecs'
import { buildMachines } from './build-machines.js'
import { FOR_HERO, FOR_HERO_AND_BOLTS, Layer } from './layers.js'
import { COLUMNS, cellAt, cellsOf, HEIGHT, ROWS, TERRAIN, TILE, WIDTH } from './level.js'
import { spawn } from './spawn.js'
import { FRESH_PROGRESS, type GameWorld } from './world.js'

export const HERO_HEIGHT = 28
export const CRATE_SIZE = 31

/** Fills an empty world from the map. */
export function buildLevel(world: GameWorld): void {
  const [{ x, y }] = cellsOf('@')
  const hero = addEntity(world, world.components.Hero)
  charactersOf(world).add(hero, {
    x,
    y,
    shape: box(18, HERO_HEIGHT, { radius: 3 }),
    layer: Layer.HERO,
    mask: Layer.WORLD | Layer.TRIGGER,
    mass: 1,
    stepHeight: 10,
    snapDistance: 10,
    pushAcceleration: 2600,
  })
  Object.assign(world.progress, FRESH_PROGRESS, { hero, homeX: x, homeY: y })
  buildTerrain(world)
  buildMachines(world)
  buildFoes(world)
  buildThings(world)
}

function buildTerrain(world: GameWorld): void {
  const kinds = [' ', ...Object.keys(TERRAIN)]
  const tiles = Array.from({ length: ROWS * COLUMNS }, (_, i) =>
    Math.max(0, kinds.indexOf(cellAt(i % COLUMNS, Math.floor(i / COLUMNS)))),
  )
  const shapes = Object.fromEntries(Object.values(TERRAIN).map((shape, i) => [i + 1, shape]))
  spawn(world, { type: 'static', shape: tileGrid({ tiles, columns: COLUMNS, tileWidth: TILE, shapes }) })
  for (const x of [-TILE, WIDTH + TILE]) spawn(world, { type: 'static', x, shape: box(2 * TILE, 2 * HEIGHT) })
}

function buildFoes(world: GameWorld): void {
  const { Beetle, Cannon, Foe, Harmful, Orbit, Wasp } = world.components
  for (const { x, y } of cellsOf('b')) {
    const shell = { shape: box(24, 18), layer: Layer.FOE, mask: Layer.WORLD }
    const colliders = [shell, { shape: box(24, 18, { radius: 6 }), ...FOR_HERO_AND_BOLTS }]
    const beetle = addEntity(world, Beetle, Harmful, set(Foe, { points: 100 }))
    charactersOf(world).add(beetle, { x, y, colliders, stepHeight: 4, pushAcceleration: 0 })
  }
  for (const { x, y, column } of cellsOf('w')) {
    const orbit = set(Orbit, { x, y, reachX: 26, reachY: 52, period: 3, phase: column / 7 })
    const body = { type: 'kinematic', x, y, shape: circle(11), ...FOR_HERO_AND_BOLTS } as const
    spawn(world, body, Wasp, Harmful, set(Foe, { points: 150 }), orbit)
  }
  for (const { x, y, row } of cellsOf('C')) {
    spawn(world, { type: 'static', x, y, shape: box(TILE, TILE) }, set(Cannon, { reload: (row % 2) + 0.5 }))
  }
}

function buildThings(world: GameWorld): void {
  const { Cog, Crate, Goal, Harmful, Lantern, Ruby, Spring } = world.components
  const triggers = [
    ['o', Cog, circle(12), 0],
    ['*', Ruby, circle(14), 0],
    ['^', Harmful, box(24, 10), 11],
    ['S', Spring, box(22, 12), 10],
    ['L', Lantern, box(24, 8 * TILE), -3.5 * TILE],
    ['G', Goal, box(16, 12 * TILE), -5.5 * TILE],
  ] as const
  for (const [character, component, shape, drop] of triggers) {
    for (const { x, y } of cellsOf(character)) {
      spawn(world, { type: 'static', x, y, shape, offset: { y: drop }, ...FOR_HERO }, component)
    }
  }
  for (const { x, y } of cellsOf('x')) {
    spawn(world, { x, y, shape: box(CRATE_SIZE, CRATE_SIZE), mass: 0.6, friction: 0.45 }, Crate)
  }
}
