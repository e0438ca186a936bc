import type { Loop } from '../loop.js'
import type { PlainData } from '../state/plain-data.js'
import type { Device } from './devices/device.js'
import type { ActionName, Actions, InputFrame } from './frame.js'

/** The options of `createInput`. */
export interface InputOptions<A extends Actions = Actions> {
  /** The game's actions, such as `{ jump: 'button', run: 'axis' }`. Up to 30 read as buttons. Default: none. */
  actions?: A
  /** How many players there are, up to 64. They are numbered from 0. Default: 1. */
  players?: number
  /** The most commands that wait for a tick, for each player. Default: 256. */
  maxCommands?: number
}

/** Gives a player's frame for a tick. With no frame, buttons and values stay as they were, which is a prediction. */
export type InputSource<Command = PlainData> = (
  player: number,
  tick: number,
) => InputFrame<Command> | undefined

/**
 * Every player's actions, tick by tick. Wherever `player` is left out it is 0. `held`, `pressed`, `released`, `value`
 * and `commands` are for ticks: a frame sees the last tick's, again and again during a pause.
 */
export interface Input<A extends Actions = Actions, Command = PlainData> {
  /** The loop that it belongs to. */
  readonly loop: Loop
  /** The actions that it was made with. */
  readonly actions: Readonly<A>
  /** How many players there are. */
  readonly players: number
  /** The most commands that wait for a tick, for each player. */
  readonly maxCommands: number

  /** Whether a button is down in this tick. */
  held(button: ActionName<A, 'button' | 'presence'>, player?: number): boolean
  /** Whether a button went down in this tick, even if it is up again. */
  pressed(button: ActionName<A, 'button' | 'presence'>, player?: number): boolean
  /** Whether a button went up in this tick, even if it is down again. */
  released(button: ActionName<A, 'button' | 'presence'>, player?: number): boolean
  /** An axis or a number in this tick; for a button, 0 or 1. */
  value(action: ActionName<A>, player?: number): number
  /** The commands of this tick, in order. Each call gives its own copy. */
  commands(player?: number): readonly Command[]

  /**
   * An action as this machine's devices have it right now, paused or not. To a frame's systems, a button that was tapped
   * since the last frame is still down. Ticks must not read it.
   */
  peek(action: ActionName<A>, player?: number): number
  /** Whether a button of this machine's went down since the last frame, paused or not. For a frame's systems. */
  peekPressed(button: ActionName<A, 'button' | 'presence'>, player?: number): boolean
  /** Whether one went up since the last frame. */
  peekReleased(button: ActionName<A, 'button' | 'presence'>, player?: number): boolean
  /** Sets an action from the next tick on, as a device of its own would. */
  set(action: ActionName<A>, value: number | boolean, player?: number): void
  /** Sends a copy of plain data, up to 4,096 characters as JSON, to the next tick. False if the queue is full. */
  send(command: Command, player?: number): boolean
  /** How many commands have been refused by a full queue. The first is also a warning. */
  readonly droppedCommands: number
  /** Adds a device, which is how keyboards, pointers and gamepads come in. */
  connect(player?: number): Device<ActionName<A>>

  /** This tick's frame for each player. They are reused: `structuredClone` or encode what you keep. */
  readonly frames: readonly Readonly<InputFrame<Command>>[]
  /** Makes a frame from actions by name. Those left out are at rest, and a `'presence'` left out is absent. */
  createFrame(
    actions?: { readonly [Name in keyof A]?: number | boolean },
    commands?: readonly Command[],
  ): InputFrame<Command>
  /** Takes what a player has done on this machine up to the running tick, as a frame that the next call reuses. */
  sample(player?: number): InputFrame<Command>
  /** Takes frames from `source` in place of `sample`. Returns a function that undoes it. */
  useSource(source: InputSource<Command>): () => void
}
