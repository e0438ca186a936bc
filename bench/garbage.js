import { getHeapSpaceStatistics } from 'node:v8'
import { median } from './statistics.js'

const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size

function growth(work) {
  globalThis.gc()
  const before = used()
  work()
  return used() - before
}

/** The bytes that one call of `block` allocates, once `warmUps` calls have let the engine optimise it. */
export function garbageOf(block, warmUps) {
  for (let i = 0; i < warmUps; i++) block()
  return median(Array.from({ length: 9 }, () => growth(block) - growth(() => {})))
}
