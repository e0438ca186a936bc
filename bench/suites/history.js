// What a snapshot and a restore of the whole game cost, beside Rapier's of its physics alone.
// Of Rapier's builds, the SIMD one is the quickest at both.
import RAPIER from '@dimforge/rapier2d-simd-compat'
import { createLoop, createRandom } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, capsule, circle, createPhysics, tileGrid } from '@tickwise/physics-systems'
import { addEntity, createWorld } from 'bitecs'
import { bytesInUse, median, rounded, timeOf } from '../statistics.js'

const BODIES = 1000
const COLUMNS = 100
const LEVEL_SIZE = 1000
const SETTLING_TICKS = 240
const BLOCKS = 61
const RESTORES = 10_000

/** A bin of static boxes, and mixed bodies that fall into a pile about ten deep. In metres, with y down. */
function describePile() {
  const random = createRandom(createLoop(createWorld()))
  const half = COLUMNS * 0.4
  const walls = [
    { x: 0, y: 0.5, width: 2 * half + 2, height: 1 },
    ...[-1, 1].map((side) => ({ x: side * (half + 0.5), y: -10, width: 1, height: 20 })),
  ]
  const bodies = Array.from({ length: BODIES }, (_, i) => ({
    kind: random.int(0, 2),
    x: 0.8 * (i % COLUMNS) + 0.4 - half + random.range(-0.05, 0.05),
    y: -0.5 - Math.floor(i / COLUMNS),
  }))
  return { walls, bodies }
}

function createOurs({ walls, bodies }, withLevel) {
  const world = createWorld()
  const loop = createLoop(world)
  const physics = createPhysics(loop, { unitsPerMeter: 1, gravity: { x: 0, y: 10 }, sleep: false })
  const history = createHistory(loop)
  const add = (definition) => physics.addBody(addEntity(world), definition)
  const shapes = [box(0.6, 0.6), circle(0.3), capsule(0.2, 0.7)]
  for (const { x, y, width, height } of walls) add({ type: 'static', x, y, shape: box(width, height) })
  for (const { kind, x, y } of bodies) add({ x, y, shape: shapes[kind], restitution: 0.2 })
  if (withLevel) {
    // Under the bin, so that the pile is the same with it and without.
    const tiles = Uint16Array.from({ length: LEVEL_SIZE ** 2 }, (_, i) => Number((i * 7) % 11 < 5))
    add({
      type: 'static',
      x: -LEVEL_SIZE / 2,
      y: 2,
      shape: tileGrid({ tiles, columns: LEVEL_SIZE, tileWidth: 1 }),
    })
  }
  loop.step(SETTLING_TICKS)
  const snapshot = history.snapshot()
  return {
    history,
    step: () => loop.step(),
    snapshot: () => history.snapshot(snapshot),
    restore: () => history.restore(snapshot),
    hash: () => history.hash(),
  }
}

function createRapier({ walls, bodies }) {
  const { World, RigidBodyDesc, ColliderDesc } = RAPIER
  let world = new World({ x: 0, y: 10 })
  const shapes = [
    () => ColliderDesc.cuboid(0.3, 0.3),
    () => ColliderDesc.ball(0.3),
    () => ColliderDesc.capsule(0.15, 0.2),
  ]
  for (const { x, y, width, height } of walls) {
    world.createCollider(
      ColliderDesc.cuboid(width / 2, height / 2)
        .setTranslation(x, y)
        .setFriction(0.6),
    )
  }
  for (const { kind, x, y } of bodies) {
    const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false))
    world.createCollider(shapes[kind]().setRestitution(0.2).setFriction(0.6), body)
  }
  for (let tick = 0; tick < SETTLING_TICKS; tick++) world.step()
  let bytes = world.takeSnapshot()
  let replaced
  return {
    // Freeing the world that a restore has replaced is left out of the restore's time.
    step() {
      replaced?.free()
      replaced = undefined
      world.step()
    },
    snapshot() {
      bytes = world.takeSnapshot()
    },
    restore() {
      replaced = world
      world = World.restoreSnapshot(bytes)
    },
  }
}

/** Milliseconds for each operation, with a tick between them as in a game, so that no cache is warmer than it would be. */
function block(engine) {
  const samples = Array.from({ length: 5 }, () => {
    engine.step()
    const snapshot = timeOf(engine.snapshot)
    engine.step()
    const hash = engine.hash ? timeOf(engine.hash) : NaN
    const restore = timeOf(engine.restore)
    // It holds whatever a restore has left for later.
    const stepAfterRestore = timeOf(engine.step)
    return { snapshot, restore, hash, stepAfterRestore, step: timeOf(engine.step) }
  })
  return Object.fromEntries(
    Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))]),
  )
}

/** Bytes by which the heap and the wasm memory have grown, over restores between two states. */
function growthOver({ history, step }) {
  const snapshots = [0, 1].map(() => {
    step()
    return history.snapshot()
  })
  const [before, after] = [RESTORES / 10, RESTORES].map((count) => {
    for (let i = 0; i < count; i++) history.restore(snapshots[i % 2])
    return bytesInUse()
  })
  return after - before
}

export async function run() {
  const pile = describePile()
  // First, so that none of Rapier's garbage is in the count.
  const growth = growthOver(createOurs(pile, true))
  await RAPIER.init()
  const engines = {
    ours: createOurs(pile, false),
    withLevel: createOurs(pile, true),
    rapier: createRapier(pile),
  }
  const takeTurns = () =>
    Object.fromEntries(Object.entries(engines).map(([name, engine]) => [name, block(engine)]))
  for (const engine of [engines.ours, engines.withLevel]) {
    for (let i = 0; i < 500; i++) for (const work of [engine.snapshot, engine.restore, engine.hash]) work()
  }
  const turns = Array.from({ length: BLOCKS }, takeTurns)
  const over = (read) => rounded(median(turns.map(read)))

  console.log(`${BODIES} awake bodies in a pile. The level has ${LEVEL_SIZE} x ${LEVEL_SIZE} tiles.`)
  const rowOf = (operation) => ({
    'Tickwise ms': over(({ ours }) => ours[operation]),
    'Rapier ms': over(({ rapier }) => rapier[operation]),
    'x Rapier': over(({ ours, rapier }) => ours[operation] / rapier[operation]),
    'x with the level': over(({ ours, withLevel }) => withLevel[operation] / ours[operation]),
  })
  console.table(
    Object.fromEntries(
      ['snapshot', 'restore', 'stepAfterRestore', 'step'].map((name) => [name, rowOf(name)]),
    ),
  )
  console.log(`A hash takes ${over(({ ours }) => ours.hash)} ms.`)
  console.log(`Memory grew by ${Math.round(growth / 1000)} kB over ${RESTORES} restores.`)
}
