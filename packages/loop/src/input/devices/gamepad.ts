import { checkInteger, checkOneOf, checkOptions, refuse } from '../../checks.js'
import type { Actions } from '../frame.js'
import type { Input } from '../input.js'
import { type Bindings, bindControls } from './bindings.js'

// Both in the order of the Gamepad API's standard mapping.
const BUTTONS = [
  'south',
  'east',
  'west',
  'north',
  'leftBumper',
  'rightBumper',
  'leftTrigger',
  'rightTrigger',
  'select',
  'start',
  'leftStick',
  'rightStick',
  'up',
  'down',
  'left',
  'right',
  'home',
] as const
const AXES = ['leftX', 'leftY', 'rightX', 'rightY'] as const

/** Face buttons go by compass point (`'south'` is A or ✕), the d-pad by direction. Sticks are positive right and down. */
export type GamepadControl = (typeof BUTTONS)[number] | (typeof AXES)[number]

/** The options of `bindGamepad`. */
export interface GamepadOptions {
  /** The player whose actions it works. Default: 0. */
  player?: number
  /** Its index in `navigator.getGamepads()`. Default: the player's number. */
  pad?: number
  /** The share of a stick's travel, around the centre, that reads as 0. Default: 0.15. */
  deadZone?: number
}

/** Binds a gamepad, which may come and go. It is polled in the `input` stage. Returns a function that unbinds it. */
export function bindGamepad<A extends Actions, Command>(
  input: Input<A, Command>,
  bindings: Bindings<NoInfer<A>, GamepadControl>,
  options: GamepadOptions = {},
): () => void {
  checkOptions('bindGamepad', options, ['player', 'pad', 'deadZone'])
  const { player = 0, pad: index = player, deadZone = 0.15 } = options
  checkInteger('bindGamepad: pad', index, 0)
  if (!(deadZone >= 0 && deadZone < 1)) refuse('bindGamepad: deadZone', 'at least 0 and below 1', deadZone)
  let pad: Gamepad | null | undefined

  function read(control: GamepadControl): number {
    if (!pad?.connected) return 0
    const axis = (AXES as readonly string[]).indexOf(control)
    if (axis < 0) return pad.buttons[(BUTTONS as readonly string[]).indexOf(control)]?.value ?? 0
    // The dead zone is round and the rest is stretched over it, so a direction is kept and small moves are possible.
    const along = pad.axes[axis] ?? 0
    // Each stick's two axes lie side by side.
    const across = pad.axes[axis % 2 === 0 ? axis + 1 : axis - 1] ?? 0
    const tilt = Math.sqrt(along * along + across * across)
    return tilt > deadZone ? (along / tilt) * Math.min(1, (tilt - deadZone) / (1 - deadZone)) : 0
  }

  const check = (control: string) => checkOneOf('a control of a gamepad', control, [...BUTTONS, ...AXES])
  const device = bindControls(input, bindings, player, { check, read })

  function pollGamepad() {
    pad = globalThis.navigator?.getGamepads?.()[index]
    device.update(pad?.timestamp)
  }
  device.onUnbind(input.loop.addSystem('input', pollGamepad))
  return device.unbind
}
