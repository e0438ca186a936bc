import { checkValue, fail, fields, flag, whole } from '../checks.js'
import { checkLoop } from '../internals.js'
import type { Loop } from '../loop.js'
import type { Writable } from './times.js'

/**
 * A pause of the game, which is simulation state. Ticks go on and read input, but run only the systems that were added
 * with `whilePaused`. Physics, timers and `time.elapsed` stand still. Its functions need no `this`.
 */
export interface Pause {
  /** Whether it is switched on. `loop.gamePaused` follows it from the next tick. */
  readonly isOn: boolean
  /** Switches it on or off. Call it from a system of a tick. That tick ends as it began, so no game stops halfway. */
  set(isOn: boolean): void
  /** Switches it the other way. */
  toggle(): void
}

interface PauseSnapshot {
  isOn: boolean
  gamePaused: boolean
  pausedTicks: number
}

const NAME = 'loop:pause'
const NEVER_PAUSED: PauseSnapshot = { isOn: false, gamePaused: false, pausedTicks: 0 }

/** Makes a loop's pause. Its state in history is named `loop:pause`. */
export function createPause(loop: Loop): Pause {
  const { states, pauseSwitch } = checkLoop('createPause', loop)
  if (states.has(NAME)) fail('createPause: this loop has a pause already. Share that one')
  const status: Writable<Loop> = loop

  function snapshot(reuse = { ...NEVER_PAUSED }) {
    reuse.isOn = pauseSwitch.isOn
    reuse.gamePaused = status.gamePaused
    reuse.pausedTicks = status.pausedTicks
    return reuse
  }

  function restore({ isOn, gamePaused, pausedTicks }: PauseSnapshot) {
    pauseSwitch.isOn = isOn
    status.gamePaused = gamePaused
    status.pausedTicks = pausedTicks
  }

  /** Null until the first pause, so a replay from before the game had one still matches. */
  function read(kept: PauseSnapshot) {
    return kept.isOn || kept.gamePaused || kept.pausedTicks > 0 ? { ...kept } : null
  }

  loop.registerState<PauseSnapshot>(NAME, {
    snapshot,
    restore,
    read,
    save: () => read(snapshot()),
    clear: () => restore(NEVER_PAUSED),
    load(data) {
      const kept = data ?? NEVER_PAUSED
      const rules = { isOn: flag, gamePaused: flag, pausedTicks: whole(0, loop.tick) }
      checkValue('pause', kept, fields(rules, Object.keys(rules)))
      restore(kept as PauseSnapshot)
    },
  })

  return {
    get isOn() {
      return pauseSwitch.isOn
    },
    set(isOn) {
      checkValue('pause.set: isOn', isOn, flag)
      pauseSwitch.isOn = isOn
    },
    toggle() {
      pauseSwitch.isOn = !pauseSwitch.isOn
    },
  }
}
