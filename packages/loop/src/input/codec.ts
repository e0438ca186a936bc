// A frame is one byte of flags, then only the parts that it has:
//   buttons, taps   one bit for each button, rounded up to whole bytes
//   values          an i8 for each axis and an f32 for each number
//   commands        a list, written as the values of a file are, to the end
// Everything is little-endian. A player at rest costs one byte.

import { fail } from '../checks.js'
import type { PlainData } from '../state/plain-data.js'
import { decodeCommands, encodeCommands } from './commands.js'
import { type Actions, AXIS_STEPS, type InputFrame, Layout, quantize } from './frame.js'
import type { Input } from './input.js'

const BUTTONS = 1
const TAPS = 2
const VALUES = 4
const COMMANDS = 8

/**
 * Turns the frames of one set of actions into a few bytes and back, exactly. The bytes may change between releases:
 * a replay is the form that lasts.
 */
export interface FrameCodec<Command = PlainData> {
  /** A frame as new bytes. A player at rest, with no `'presence'` action, is one byte. */
  encode(frame: Readonly<InputFrame<Command>>): Uint8Array<ArrayBuffer>
  /** Refuses bytes that are not one whole frame. */
  decode(bytes: Uint8Array): InputFrame<Command>
}

/** Makes the codec for an input's frames, to record or send them. */
export function createFrameCodec<A extends Actions, Command>(input: Input<A, Command>): FrameCodec<Command> {
  const layout = new Layout(input.actions, input.maxCommands)
  const maskSize = Math.ceil(layout.buttons.length / 8)
  const valuesSize = layout.values.reduce((size, { kind }) => size + (kind === 'axis' ? 1 : 4), 0)
  const fixedSize = (flags: number) =>
    1 + (flags & BUTTONS && maskSize) + (flags & TAPS && maskSize) + (flags & VALUES && valuesSize)

  function encode(frame: Readonly<InputFrame<Command>>): Uint8Array<ArrayBuffer> {
    layout.check(frame)
    const { buttons, taps, values, commands } = frame
    const flags =
      (buttons && BUTTONS) |
      (taps && TAPS) |
      (values.some(Boolean) ? VALUES : 0) |
      (commands.length && COMMANDS)
    const tail = flags & COMMANDS ? encodeCommands(commands) : []
    const bytes = new Uint8Array(fixedSize(flags) + tail.length)
    const view = new DataView(bytes.buffer)
    let at = 0
    bytes[at++] = flags
    for (const mask of [buttons, taps]) {
      for (let i = 0; mask && i < maskSize; i++) bytes[at++] = mask >> (8 * i)
    }
    for (const { kind, index } of flags & VALUES ? layout.values : []) {
      const value = quantize(kind, values[index])
      if (kind === 'axis') view.setInt8(at, Math.round(value * AXIS_STEPS))
      else view.setFloat32(at, value, true)
      at += kind === 'axis' ? 1 : 4
    }
    bytes.set(tail, at)
    return bytes
  }

  function decode(bytes: Uint8Array): InputFrame<Command> {
    const flags = bytes[0]
    const size = fixedSize(flags)
    if (flags >= 2 * COMMANDS) fail(`an input frame starts with ${flags}, which is no set of flags`)
    if (flags & COMMANDS ? bytes.length <= size : bytes.length !== size) {
      fail(`an input frame of ${bytes.length} bytes does not fit its flags and these actions`)
    }
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const frame: InputFrame<Command> = layout.emptyFrame()
    let at = 1
    for (let i = 0; flags & BUTTONS && i < maskSize; i++) frame.buttons |= bytes[at++] << (8 * i)
    for (let i = 0; flags & TAPS && i < maskSize; i++) frame.taps |= bytes[at++] << (8 * i)
    for (const { kind, index } of flags & VALUES ? layout.values : []) {
      frame.values[index] = quantize(
        kind,
        kind === 'axis' ? view.getInt8(at) / AXIS_STEPS : view.getFloat32(at, true),
      )
      at += kind === 'axis' ? 1 : 4
    }
    if (flags & COMMANDS) frame.commands = decodeCommands(bytes.subarray(at)) as Command[]
    layout.check(frame)
    return frame
  }

  return { encode, decode }
}
