import { checkInteger, fail, refuse } from '../checks.js'
import { readValue } from '../encoding/reader.js'
import { writeValue } from '../encoding/writer.js'
import { checkPlain } from '../state/check-plain.js'
import { copyPlain } from '../state/copy-plain.js'

/** In characters of JSON, which a game can measure for itself. */
const MAX_COMMAND_LENGTH = 4096
/** Each of those characters is at most three bytes when it is encoded, and the list around commands takes a few. */
export const MAX_ENCODED_COMMAND = 3 * MAX_COMMAND_LENGTH + 8
/** No command within the limit has this size, as `checkPlain` counts it, so there is no need to write its JSON. */
const HOPELESS_SIZE = 32 * MAX_COMMAND_LENGTH

/** Gives what JSON lacks a length: `undefined` that of `null`, and a typed array a character for each byte. */
function standIn(this: Record<string, unknown>, key: string): unknown {
  const value = this[key]
  return ArrayBuffer.isView(value) ? ' '.repeat(value.byteLength) : (value ?? null)
}

/** Refuses a command that is not plain data, or is too long. */
export function checkCommand(command: unknown): void {
  if (command === undefined) refuse('a command', 'plain data', command)
  if (checkPlain('a command', command).size > HOPELESS_SIZE) {
    fail(`the length of a command's JSON is far over the limit of ${MAX_COMMAND_LENGTH}`)
  }
  checkInteger(
    "the length of a command's JSON",
    JSON.stringify(command, standIn).length,
    1,
    MAX_COMMAND_LENGTH,
  )
}

/** Checks and copies a command. The copy is exactly what a recording or a peer would get. */
export function copyCommand<Command>(command: Command): Command {
  checkCommand(command)
  return copyPlain(command)
}

/** Typed arrays are written without runs, so that a peer pays in bytes for all that it makes the others keep. */
export const encodeCommands = (commands: readonly unknown[]): Uint8Array =>
  writeValue('commands', commands, { runs: false })

/** Gives a list whose commands are yet to be checked. */
export function decodeCommands(bytes: Uint8Array): readonly unknown[] {
  const reject = (cause: string) => fail(`an input frame's list of commands is corrupt: ${cause}`)
  const commands = readValue(bytes, reject, bytes.length)
  return Array.isArray(commands) ? commands : reject('it is not a list')
}
