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

interface Effect<Event, Handle> {
  tick: number
  readonly key: string | number
  readonly event: Event
  /** Whether a restore has undone its tick, and no tick since has sent it again. */
  undone: boolean
  played?: { handle: Handle }
}

/**
 * Plays each of a channel's events once, in `preRender`, however often its tick runs. It needs no session, so one
 * presentation serves a game with and without one. Returns a function that ends it.
 */
export function playEffects<Event, Handle>(
  loop: Loop,
  channel: Channel<Event>,
  handlers: EffectHandlers<Event, Handle>,
): () => void {
  checkOptions('playEffects', handlers, ['play', 'cancel', 'key', 'tolerance'])
  const { play, cancel = () => {}, key: keyOf = (event) => JSON.stringify(event), tolerance = 0 } = handlers
  for (const [name, callback] of Object.entries({ play, cancel, key: keyOf }))
    checkFunction(`playEffects: ${name}`, callback)
  checkInteger('playEffects: tolerance', tolerance, 0, MAX_PREDICTION)
  const { witnesses } = simulationOf(checkLoop('playEffects', loop))
  if (!channel?.frameReader) refuse('playEffects: channel', 'what createChannel returned', channel)
  const reader = tapChannel(channel)
  const effects = new Set<Effect<Event, Handle>>()
  /** The undone effects by key, in order. */
  const undone = new Map<string | number, Effect<Event, Handle>[]>()

  function collect() {
    const tick = loop.tick - 1
    for (const event of reader.read()) {
      const key = keyOf(event)
      const same = undone
        .get(key)
        ?.find((effect) => effect.undone && Math.abs(effect.tick - tick) <= tolerance)
      if (same && effects.has(same)) Object.assign(same, { tick, undone: false })
      else effects.add({ tick, key, event, undone: false })
    }
    // No rollback reaches these. Any that were never played, as in a hidden tab, are too late to play now.
    for (const effect of effects) {
      if (effect.tick >= tick - MAX_PREDICTION - tolerance) break
      effects.delete(effect)
    }
  }

  function undo() {
    undone.clear()
    for (const effect of effects) {
      effect.undone ||= effect.tick >= loop.tick
      if (effect.undone) undone.get(effect.key)?.push(effect) ?? undone.set(effect.key, [effect])
    }
  }

  function presentEffects() {
    for (const effect of effects) {
      if (!effect.undone) effect.played ??= { handle: play(effect.event) }
      // Within the tolerance, a tick to come may yet send it. One that is far ahead was left by a jump back.
      else if (loop.tick > effect.tick + tolerance || loop.tick < effect.tick - tolerance) {
        effects.delete(effect)
        effect.undone = false
        if (effect.played) cancel(effect.played.handle, effect.event)
      }
    }
  }

  const witness = { beforeTick() {}, afterTick: collect }
  witnesses.add(witness)
  const undos = [
    () => witnesses.delete(witness),
    reader.dispose,
    loop.onRestore(undo),
    loop.addSystem('preRender', presentEffects),
  ]
  return () => {
    for (const end of undos) end()
  }
}
