import type { Loop } from '../../loop.js'
import type { Transient } from '../../state/transient.js'
import type { TickTime, Writable } from '../../time/times.js'

type Fields = Writable<
  Pick<
    Loop,
    'alpha' | 'ticksDue' | 'timeScale' | 'maxFps' | 'error' | 'seeking' | 'speculating' | 'tentative'
  >
>
type Kept = Fields & Writable<TickTime>

function copyFields(to: Fields, from: Fields): void {
  to.alpha = from.alpha
  to.ticksDue = from.ticksDue
  to.timeScale = from.timeScale
  to.maxFps = from.maxFps
  to.error = from.error
  to.seeking = from.seeking
  to.speculating = from.speculating
  to.tentative = from.tentative
}

function copyTime(to: Writable<TickTime>, from: TickTime): void {
  to.dt = from.dt
  to.tick = from.tick
  to.elapsed = from.elapsed
}

/** The fields of a loop that no snapshot holds, and the `time` that the running system was given. */
export function loopFields(loop: Writable<Loop>): Transient<Kept> {
  return {
    keep(kept = {} as Kept) {
      copyFields(kept, loop)
      copyTime(kept, loop.time)
      return kept
    },
    putBack(kept) {
      copyFields(loop, kept)
      copyTime(loop.time, kept)
    },
  }
}
