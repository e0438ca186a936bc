import { loopOf } from '@tickwise/loop'
import type { History, Snapshot } from '@tickwise/loop/history'
import type { GameWorld } from '../simulation/world.js'

/** Ticks that can be taken back: six seconds' worth at the usual rate, and about 60 MB. */
const LENGTH = 360
/** How much faster time runs backwards. */
const SPEED = 1.5

export interface Rewind {
  isActive: boolean
  /** The share of the full length that is still to be had. */
  reserve: number
}

/** Keeps a ring of snapshots, and goes back through it for as long as the button is held. */
export function addRewind(world: GameWorld, history: History): Rewind {
  const loop = loopOf(world)
  const rewind = { isActive: false, reserve: 0 }
  const ring: Snapshot[] = []
  let wasPaused = false

  function keep() {
    ring[loop.tick % LENGTH] = history.snapshot(ring[loop.tick % LENGTH])
  }

  function oldestTick() {
    let tick = loop.tick
    while (ring[(tick - 1) % LENGTH]?.tick === tick - 1) tick--
    return tick
  }

  keep()
  history.afterTick(keep)
  loop.addSystem('input', function turnBackTime(_, { delta }) {
    const isHeld = Boolean(world.input.peek('rewind'))
    if (isHeld && !rewind.isActive) wasPaused = loop.paused
    if (!isHeld && rewind.isActive && !wasPaused) loop.resume()
    const oldest = oldestTick()
    rewind.isActive = isHeld
    rewind.reserve = (loop.tick - oldest) / LENGTH
    if (!isHeld) return
    loop.pause()
    const time = Math.max(oldest, loop.tick + loop.alpha - delta * loop.hz * SPEED)
    const tick = Math.floor(time)
    // The lab's timeline can go to a tick that the ring has let go of.
    if (ring[tick % LENGTH]?.tick === tick) history.restore(ring[tick % LENGTH], { alpha: time - tick })
  })
  return rewind
}
