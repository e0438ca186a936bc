import { FirstError } from '../callbacks.js'
import { checkFunction, checkInteger, checkOptions, refuse } from '../checks.js'
import { type Channel, tapChannel } from '../events/channel.js'
import { simulationOf } from '../history/simulation.js'
import { checkLoop } from '../internals.js'
import type { Loop } from '../loop.js'
import { MAX_PREDICTION } from './limits.js'

/** What `playEffects` does with a channel's events. */
export interface EffectHandlers<Event, Handle> {
  /** Starts the sound or the animation. What it returns is given to `cancel`. */
  play(event: Event): Handle
  /** Takes back an effect whose event a correction has removed. Default: it is left to finish. */
  cancel?(handle: Handle, event: Event): void
  /** Events with the same key are the same effect. Leave out what a correction may nudge. Default: the event's JSON. */
  key?(event: Event): string | number
  /** Ticks by which a correction may move an event, which is still the same effect. Up to 120. Default: 0. */
  tolerance?: number
}

/** Undefined for an event whose `key` threw. It still plays, and is known again by its tick alone. */
type Key = string | number | undefined

interface Effect<Event, Handle> {
  /** The tick that sent it, as `Interruptions.position` has it. */
  position: number
  readonly key: Key
  readonly event: Event
  /** Whether a restore has undone its tick, and no tick since has sent it again. */
  isUndone: boolean
  /** Whether `play` has been called, even if it threw. */
  wasTried: boolean
  /** What `play` returned, if it did. */
  playing?: { handle: Handle }
}

const tickOf = ({ position }: { position: number }) => Math.floor(position)

/** JSON has no bigints, which are the elements of a 64-bit array. */
const jsonOf = (event: unknown): string =>
  JSON.stringify(event, (_, value) => (typeof value === 'bigint' ? String(value) : value))

/**
 * Plays each of a channel's events once, in `preRender`, however often its tick runs. It needs no session, so one
 * presentation serves a game with and without one. If a handler throws, the other effects still play, and then the
 * frame throws the first error. Returns a function that ends it.
 */
export function playEffects<Event, Handle>(
  loop: Loop,
  channel: Channel<Event>,
  handlers: EffectHandlers<Event, Handle>,
): () => void {
  checkOptions('playEffects', handlers, ['play', 'cancel', 'key', 'tolerance'])
  const { play, cancel = () => {}, key: keyOf = jsonOf, tolerance = 0 } = handlers
  for (const [name, callback] of Object.entries({ play, cancel, key: keyOf }))
    checkFunction(`playEffects: ${name}`, callback)
  checkInteger('playEffects: tolerance', tolerance, 0, MAX_PREDICTION)
  const internals = checkLoop('playEffects', loop)
  const { interruptions } = internals
  const { tickWatchers } = simulationOf(internals)
  if (!channel?.frameReader) refuse('playEffects: channel', 'what createChannel returned', channel)
  const reader = tapChannel(channel)
  const effects = new Set<Effect<Event, Handle>>()
  /** The undone effects by key, in order. */
  const undone = new Map<Key, Effect<Event, Handle>[]>()
  /** A handler's error waits here until every effect has had its turn. */
  const failure = new FirstError()
  /** Where the tick that ran last began, or began again after a throw. */
  let position = interruptions.position

  function findKey(event: Event): Key {
    try {
      return keyOf(event)
    } catch (error) {
      failure.keep(error)
      return undefined
    }
  }

  /** Makes each new event an effect, unless it is an undone one that has been sent again. */
  function collect() {
    for (const event of reader.read()) {
      const key = findKey(event)
      const tick = Math.floor(position)
      const same = undone
        .get(key)
        ?.find((effect) => effect.isUndone && Math.abs(tickOf(effect) - tick) <= tolerance)
      // It is taken out and put in again, to keep the effects in the order of their events.
      if (same && effects.delete(same)) effects.add(Object.assign(same, { position, isUndone: false }))
      else effects.add({ position, key, event, isUndone: false, wasTried: false })
    }
  }

  /** No rollback reaches these. Any that were never played, as in a hidden tab, are too late to play now. */
  function forgetOld() {
    for (const effect of effects) {
      if (tickOf(effect) >= loop.tick - 1 - MAX_PREDICTION - tolerance) break
      effects.delete(effect)
    }
  }

  function undo() {
    if (loop.tentative) return
    // What an interrupted tick had sent.
    collect()
    position = interruptions.position
    undone.clear()
    for (const effect of effects) {
      effect.isUndone ||= effect.position >= position
      if (!effect.isUndone) continue
      const sameKey = undone.get(effect.key)
      if (sameKey) sameKey.push(effect)
      else undone.set(effect.key, [effect])
    }
  }

  function present(effect: Effect<Event, Handle>) {
    if (!effect.isUndone) {
      if (effect.wasTried) return
      effect.wasTried = true
      effect.playing = { handle: play(effect.event) }
    } else if (Math.abs(loop.tick - tickOf(effect)) > tolerance) {
      // Within the tolerance, a tick to come may yet send it. One that is far ahead was left by a jump back.
      effects.delete(effect)
      effect.isUndone = false
      if (effect.playing) cancel(effect.playing.handle, effect.event)
    }
  }

  function presentEffects() {
    for (const effect of effects) {
      try {
        present(effect)
      } catch (error) {
        failure.keep(error)
      }
    }
    failure.rethrow()
  }

  const watcher = {
    beforeTick() {
      if (loop.interrupted) collect()
      position = interruptions.position
    },
    afterTick() {
      collect()
      forgetOld()
      position = interruptions.position
    },
  }
  tickWatchers.add(watcher)
  const undos = [
    () => tickWatchers.delete(watcher),
    reader.dispose,
    loop.onRestore(undo),
    loop.addSystem('preRender', presentEffects),
  ]
  return () => {
    for (const end of undos) end()
  }
}
