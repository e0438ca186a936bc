// A bitECS game as it was before it met Tickwise, of which it imports nothing.
import { addComponents, addEntity, createWorld, pipe, query } from 'bitecs'

const FISH = 240

export function createShoal() {
  const Position = { x: [] as number[], y: [] as number[], heading: [] as number[] }
  const Swimmer = { speed: [] as number[], agility: [] as number[] }
  const world = createWorld({ components: { Position, Swimmer }, time: { delta: 0, elapsed: 0 } })
  for (let i = 0; i < FISH; i++) {
    const eid = addEntity(world)
    addComponents(world, eid, [Position, Swimmer])
    Position.x[eid] = ((i * 173) % 900) - 450
    Position.y[eid] = ((i * 97) % 600) - 300
    Position.heading[eid] = i
    Swimmer.speed[eid] = 150 + ((i * 37) % 130)
    Swimmer.agility[eid] = 1.2 + ((i * 53) % 100) / 50
  }
  return world
}

export type Shoal = ReturnType<typeof createShoal>

function steer(world: Shoal) {
  const { Position, Swimmer } = world.components
  const { delta, elapsed } = world.time
  for (const eid of query(world, [Position, Swimmer])) {
    const lead = elapsed / 2 + (eid % 3) * 2.1
    const towards = Math.atan2(
      240 * Math.sin(2 * lead) - Position.y[eid],
      400 * Math.cos(lead) - Position.x[eid],
    )
    Position.heading[eid] += Math.sin(towards - Position.heading[eid]) * Swimmer.agility[eid] * delta
  }
  return world
}

function swim(world: Shoal) {
  const { Position, Swimmer } = world.components
  for (const eid of query(world, [Position, Swimmer])) {
    Position.x[eid] += Math.cos(Position.heading[eid]) * Swimmer.speed[eid] * world.time.delta
    Position.y[eid] += Math.sin(Position.heading[eid]) * Swimmer.speed[eid] * world.time.delta
  }
  return world
}

export const update = pipe(steer, swim)
