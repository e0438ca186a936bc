import type { Loop } from '../../loop.js'
import type { TickTime, Writable } from '../../time/times.js'

type Fields = Writable<
  Pick<
    Loop,
    'alpha' | 'ticksDue' | 'timeScale' | 'maxFps' | 'error' | 'seeking' | 'speculating' | 'tentative'
  >
>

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

/** A copy of the fields of a loop that no snapshot holds, and of the `time` that the running system was given. */
export class LoopFields {
  readonly #fields = {} as Fields
  readonly #time = { dt: 0, tick: 0, elapsed: 0 }

  keep(loop: Loop): void {
    copyFields(this.#fields, loop)
    copyTime(this.#time, loop.time)
  }

  putBack(loop: Writable<Loop>): void {
    copyFields(loop, this.#fields)
    copyTime(loop.time, this.#time)
  }
}
