import { createLoop, registerResource } from '@tickwise/loop'
import { createHistory, fileKind } from '@tickwise/loop/history'
import { createWorld } from 'bitecs'
import type { Scene } from '../scene.js'
import { createRun, type Run } from './run.js'
import { playTape, recordTape, type Tape } from './tape.js'

/** Far above any scene's file, and small enough to read whole. */
export const MAX_FILE_BYTES = 128 * 2 ** 20
/** Above every scene's, so that any scene's file fits the world that reads its label. */
const PROBE_CAPACITY = 2 ** 18

/** Which scene a file is of, found by opening it in a world that has nothing else. */
function readLabel(bytes: Uint8Array): { id: unknown; count: unknown } {
  const loop = createLoop(createWorld(), { capacity: PROBE_CAPACITY, onWarning() {} })
  try {
    const label = registerResource(loop, 'scene', { id: '', count: 0 })
    const history = createHistory(loop)
    if (fileKind(bytes) === 'replay') history.play(bytes)
    else history.load(bytes)
    return label
  } finally {
    loop.dispose()
  }
}

/** Opens a save or a replay in a new run of its own scene, so that a bad one throws and has touched nothing. */
export function openFile(bytes: Uint8Array<ArrayBuffer>, scenes: readonly Scene[]): { run: Run; tape: Tape } {
  if (!fileKind(bytes)) throw new Error('It is neither a save nor a replay.')
  const { id, count } = readLabel(bytes)
  const scene = scenes.find((candidate) => candidate.id === id)
  if (!scene) throw new Error('It is not from a scene of this sandbox.')
  const { min = 0, max = 0 } = scene.count ?? {}
  if (typeof count !== 'number' || !Number.isInteger(count) || count < min || count > max) {
    throw new Error(`Its count must be a whole number from ${min} to ${max}.`)
  }

  const run = createRun(scene, count)
  try {
    if (fileKind(bytes) === 'replay') return { run, tape: playTape(run, bytes) }
    run.history.load(bytes)
    return { run, tape: recordTape(run) }
  } catch (error) {
    run.simulation.loop.dispose()
    throw error
  }
}
