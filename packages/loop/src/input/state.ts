import { refuse } from '../checks.js'
import { NONE } from '../lists.js'
import type { State } from '../state/state.js'
import { checkValue, type InputFrame, type Layout, quantize } from './frame.js'

/**
 * The input state is each player's last buttons and values: the next tick's edges and predictions start from them.
 * What waits in devices is not simulation, and a restore leaves it alone.
 */
export function inputState(
  layout: Layout,
  frames: InputFrame<unknown>[],
  onChange: () => void,
): State<Float64Array> {
  // Sorted, since the order of keys counts in a hash and the order in which actions were declared must not.
  const slots = [...layout.buttons, ...layout.values].sort((a, b) => (a.name < b.name ? -1 : 1))

  function restore(snapshot: ArrayLike<number>) {
    let at = 0
    for (const frame of frames) {
      for (const slot of slots) layout.write(frame, slot, snapshot[at++])
      frame.taps = 0
      frame.commands = NONE
    }
    onChange()
  }

  function snapshot(reuse: Float64Array = new Float64Array(frames.length * slots.length)) {
    let at = 0
    for (const frame of frames) for (const slot of slots) reuse[at++] = layout.read(frame, slot)
    return reuse
  }

  // By name, so that a save outlasts a change to the actions.
  const read = (values: Float64Array) =>
    frames.map((_, player) =>
      Object.fromEntries(slots.map((slot, i) => [slot.name, values[player * slots.length + i]])),
    )

  return {
    snapshot,
    restore,
    read,
    save: () => read(snapshot()),
    clear: () => restore(new Float64Array(frames.length * slots.length)),
    load(data) {
      if (!Array.isArray(data)) refuse('saved input', 'a list of players', data)
      const values = frames.flatMap((_, player) =>
        slots.map((slot) => {
          const saved = data[player] ?? {}
          const value = Object.hasOwn(saved, slot.name) ? saved[slot.name] : 0
          checkValue(slot, value)
          return quantize(slot.kind, value)
        }),
      )
      restore(values)
    },
  }
}
