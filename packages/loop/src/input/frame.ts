import { checkInteger, checkOneOf, refuse } from '../checks.js'
import { NONE } from '../lists.js'
import type { PlainData } from '../state/plain-data.js'
import { checkCommand } from './commands.js'

/**
 * A `'button'` is up or down. An `'axis'` runs from −1 to 1 in steps of 1/127. A `'number'` is any f32, such as a
 * pointer's place in the world, and keeps its last value. A `'presence'` reads as a button that is down while its
 * player is in the game: from the first tick offline, and as the referee decides in a session.
 */
export type ActionKind = 'button' | 'axis' | 'number' | 'presence'
/** A game's actions by name. */
export type Actions = Record<string, ActionKind>
/** The names of the actions of some kinds. */
export type ActionName<A extends Actions, Kind extends ActionKind = ActionKind> = {
  [Name in keyof A & string]: Kind & A[Name] extends never ? never : Name
}[keyof A & string]

/**
 * All that one player did in one tick. It is opaque plain data: make one with `input.createFrame`, and keep one with
 * `structuredClone` or the codec.
 */
export interface InputFrame<Command = PlainData> {
  /** @internal A bit for each button that is down, in the order of the actions. */
  buttons: number
  /** @internal A bit for each button that went both down and up within the tick. */
  taps: number
  /** @internal The axes and numbers, in the order of the actions. */
  values: number[]
  /** What was sent for this tick, in order. The list is never changed, so it is safe to keep. */
  commands: readonly Command[]
}

/** With no more than this, a frame's bits are a small positive integer, which no engine allocates. */
const MAX_BUTTONS = 30
export const AXIS_STEPS = 127

/** Where an action lies in a frame. */
export interface Slot {
  name: string
  kind: Exclude<ActionKind, 'presence'>
  /** A button's bit number, or else the index in `values`. */
  index: number
}

/** Rounds a value to what a frame can carry, so that a recording or a peer gets exactly the same. Never −0. */
export function quantize(kind: Slot['kind'], value: number): number {
  if (kind === 'button') return value >= 0.5 ? 1 : 0
  // Adding 0 turns −0 into 0.
  if (kind === 'number') return Math.fround(value) + 0
  // The size is rounded without its sign, so that left and right round alike.
  return (Math.sign(value) * Math.round(Math.min(1, Math.abs(value)) * AXIS_STEPS)) / AXIS_STEPS + 0
}

/** How a game's actions map to the fields of a frame. */
export class Layout {
  readonly buttons: Slot[] = []
  readonly values: Slot[] = []
  /** The bits of the buttons that are of kind `'presence'`. */
  readonly presence: number = 0
  readonly #slots = new Map<string, Slot>()

  constructor(
    actions: Actions,
    readonly maxCommands: number,
  ) {
    for (const [name, given] of Object.entries(actions)) {
      checkOneOf(`createInput: the kind of action "${name}"`, given, ['button', 'axis', 'number', 'presence'])
      const kind = given === 'presence' ? 'button' : given
      if (given === 'presence') this.presence |= 1 << this.buttons.length
      const group = kind === 'button' ? this.buttons : this.values
      const slot = { name, kind, index: group.length }
      group.push(slot)
      this.#slots.set(name, slot)
    }
    checkInteger('createInput: the number of buttons', this.buttons.length, 0, MAX_BUTTONS)
  }

  slot(name: string): Slot {
    return this.#slots.get(name) ?? refuse('an action', `one of ${[...this.#slots.keys()].join(', ')}`, name)
  }

  bit(name: string): number {
    const { kind, index } = this.slot(name)
    if (kind !== 'button') refuse(`action "${name}"`, 'a button, or be read with value()', kind)
    return 1 << index
  }

  emptyFrame(): InputFrame<never> {
    return { buttons: 0, taps: 0, values: this.values.map(() => 0), commands: NONE }
  }

  read(frame: InputFrame<unknown>, { kind, index }: Slot): number {
    return kind === 'button' ? (frame.buttons >> index) & 1 : frame.values[index]
  }

  write(frame: InputFrame<unknown>, { kind, index }: Slot, value: number): void {
    if (kind === 'button') frame.buttons = (frame.buttons & ~(1 << index)) | (value << index)
    else frame.values[index] = value
  }

  /** Refuses a frame that is not of these actions, or has a command that `send` would refuse. */
  check(frame: InputFrame<unknown>): void {
    const allButtons = (1 << this.buttons.length) - 1
    checkInteger("a frame's buttons", frame?.buttons, 0, allButtons)
    checkInteger("a frame's taps", frame.taps, 0, allButtons)
    if (!Array.isArray(frame.commands)) refuse("a frame's commands", 'an array', frame.commands)
    checkInteger("the number of a frame's commands", frame.commands.length, 0, this.maxCommands)
    for (let i = 0; i < frame.commands.length; i++) checkCommand(frame.commands[i])
    checkInteger(
      "the number of a frame's values",
      frame.values?.length,
      this.values.length,
      this.values.length,
    )
    for (let i = 0; i < frame.values.length; i++) {
      // The test is repeated here, since passing a fraction to a function can allocate.
      const value = frame.values[i]
      if (typeof value !== 'number' || !Number.isFinite(Math.fround(value))) checkValue(this.values[i], value)
    }
  }

  copy<Command>(to: InputFrame<Command>, from: InputFrame<Command>): InputFrame<Command> {
    to.buttons = from.buttons
    to.taps = from.taps
    to.commands = from.commands
    for (let i = 0; i < to.values.length; i++) {
      if (to.values[i] !== from.values[i]) to.values[i] = quantize(this.values[i].kind, from.values[i])
    }
    return to
  }
}

/** Refuses what is not a finite number, also after rounding to an f32. */
export function checkValue(slot: Slot, value: number): void {
  if (typeof value !== 'number' || !Number.isFinite(Math.fround(value))) {
    refuse(`action "${slot.name}"`, 'a finite number', value)
  }
}
