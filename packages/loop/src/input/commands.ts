import { checkInteger } from '../checks.js'
import { toJson } from '../state/plain-data.js'

const MAX_COMMAND_LENGTH = 4096

/** Copies a command by way of JSON, so that this machine's tick gets exactly what a recording or a peer would. */
export function copyCommand<Command>(command: Command): Command {
  const json = toJson('a command', command)
  checkInteger("the length of a command's JSON", json.length, 1, MAX_COMMAND_LENGTH)
  return JSON.parse(json)
}
