// What each engine runs, as the global `fixture`.
import { createBusyScene } from './busy-scene.js'
import { traceMotion } from './trace.js'

/** Plays the busy scene for 2,000 ticks, going back over the last 10 of every 100. */
export function run() {
  const { history, play, tally, warnings } = createBusyScene()
  const recording = history.record()
  const hashes = []
  for (let part = 0; part < 20; part++) {
    play(90)
    const snapshot = history.snapshot()
    play(10)
    history.restore(snapshot)
    play(10)
    hashes.push(history.hash())
  }
  return { hashes, tally, warnings, replay: [...recording.save()] }
}

/** The trace of the same 2,000 ticks, after each 500. */
export function trace() {
  const game = createBusyScene()
  const read = traceMotion(game)
  return [1, 2, 3, 4].map(() => {
    game.play(500)
    return read()
  })
}
