import { fail } from '../../checks.js'
import { copyCommand } from '../../input/commands.js'
import { AXIS_STEPS, type InputFrame, Layout, quantize, type Slot } from '../../input/frame.js'
import type { Input } from '../../input/input.js'
import { NONE } from '../../lists.js'
import { own, type PlainData } from '../../state/plain-data.js'
import { shorten } from '../file/validation.js'
import { HELD, type ReplayData, TAPPED, TRACK_TYPES } from './replay-data.js'

type Players = ReplayData['players']

function layOut(input: Input): { layout: Layout; slots: Slot[] } {
  const layout = new Layout(input.actions, input.maxCommands)
  return { layout, slots: [...layout.buttons, ...layout.values] }
}

function toTrack({ buttons, taps, values }: InputFrame, { kind, index }: Slot): number {
  if (kind === 'button') return ((buttons >> index) & 1) * HELD + ((taps >> index) & 1) * TAPPED
  return kind === 'axis' ? Math.round(values[index] * AXIS_STEPS) : values[index]
}

function arrayBytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength
  if (typeof value !== 'object' || value === null) return 0
  return Object.values(value).reduce((sum, item) => sum + arrayBytesIn(item), 0)
}

/** Collects an input's frames as a track for each action, in which whatever is held makes a run. */
export function createTrackWriter(input: Input) {
  const { slots } = layOut(input)
  const players = input.frames.map(() => ({
    tracks: slots.map((): number[] => []),
    commands: [] as Players[number]['commands'],
  }))
  const tickBytes =
    players.length * slots.reduce((sum, { kind }) => sum + TRACK_TYPES[kind].BYTES_PER_ELEMENT, 0)
  let commandBytes = 0

  return {
    /** The bytes of typed arrays in the tracks of a number of ticks, and in all the commands. */
    arrayBytes: (ticks: number) => ticks * tickBytes + commandBytes,

    /** Notes the frames of the tick that has just run, which is `at` ticks from the start. */
    write(at: number) {
      for (let player = 0; player < players.length; player++) {
        const frame = input.frames[player]
        const { tracks, commands } = players[player]
        for (let i = 0; i < slots.length; i++) tracks[i][at] = toTrack(frame, slots[i])
        while (commands.length > 0 && commands[commands.length - 1][0] >= at) {
          commandBytes -= arrayBytesIn(commands.pop())
        }
        if (frame.commands.length === 0) continue
        commands.push([at, frame.commands.map(copyCommand)])
        commandBytes += arrayBytesIn(frame.commands)
      }
    },

    finish: (length: number): Players =>
      players.map(({ tracks, commands }) => ({
        actions: Object.fromEntries(
          slots.map(({ name, kind }, i) => [name, new TRACK_TYPES[kind](tracks[i].slice(0, length))]),
        ),
        commands: commands.filter(([at]) => at < length),
      })),
  }
}

/** A line for each recorded player or action that the game has no place for. */
export function unplayable(recorded: Players, input: Input | undefined): string[] {
  if (recorded.length > (input?.players ?? 0))
    return [`${recorded.length} players are now ${input?.players ?? 0}`]
  return Object.entries(recorded[0]?.actions ?? {}).flatMap(([name, track]) => {
    const kind = input && own(input.actions, name)
    return kind && track instanceof TRACK_TYPES[kind]
      ? []
      : [`action ${shorten(name)} is gone, or of another kind`]
  })
}

/** Makes the function that gives a player's frame `at` ticks from the start. Actions are matched by name. */
export function createTrackReader(
  input: Input,
  recorded: Players,
): (player: number, at: number) => InputFrame {
  const { layout, slots } = layOut(input)
  const frame: InputFrame = layout.emptyFrame()
  const players = input.frames.map((_, player) => {
    const { actions = {}, commands = [] } = recorded[player] ?? {}
    const byTick = new Map<number, readonly PlainData[]>()
    for (const [at, list] of commands) {
      if (list.length > input.maxCommands) {
        fail(`this replay has ${list.length} commands in one tick, and maxCommands is ${input.maxCommands}`)
      }
      byTick.set(at, Array.from(list, copyCommand))
    }
    const tracks = slots.map(({ name, kind }) => {
      const track = own(actions, name)
      return track instanceof TRACK_TYPES[kind] ? track : undefined
    })
    return { tracks, byTick }
  })

  return (player, at) => {
    const { tracks, byTick } = players[player]
    frame.buttons = frame.taps = 0
    for (let i = 0; i < slots.length; i++) {
      const { kind, index } = slots[i]
      const value = tracks[i]?.[at] ?? 0
      if (kind !== 'button')
        frame.values[index] = quantize(kind, kind === 'axis' ? value / AXIS_STEPS : value)
      else {
        if (value & HELD) frame.buttons |= 1 << index
        if (value & TAPPED) frame.taps |= 1 << index
      }
    }
    frame.commands = byTick.get(at) ?? NONE
    return frame
  }
}
