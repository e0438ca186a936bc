import { followPage } from './animation-frame.js'
import type { Driver } from './driver.js'

/** Milliseconds without an animation frame after which the heartbeat takes over. */
const SILENCE = 100
/** Milliseconds that one heartbeat catches up on, which covers timers throttled to once a second. */
const MAX_CATCH_UP = 2000
const HEARTBEAT = 16

/** A hidden page's timers are throttled and a worker's are not. Where workers are forbidden, the page's serve. */
function startHeartbeat(beat: () => void): () => void {
  const interval = setInterval(beat, HEARTBEAT)
  let worker: Worker | undefined
  // The next beat is asked for when this one is done, so that none queue up behind a slow game.
  const script = `onmessage = () => setTimeout(() => postMessage(0), ${HEARTBEAT})`
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
  try {
    worker = new Worker(url)
    worker.onmessage = () => {
      worker?.postMessage(0)
      beat()
    }
    worker.postMessage(0)
  } catch {
    // The interval carries on alone.
  }
  return () => {
    clearInterval(interval)
    worker?.terminate()
    URL.revokeObjectURL(url)
  }
}

/** Runs a frame at each `requestAnimationFrame`. While those do not come, ticks go on and nothing is rendered. */
export const keepTickingDriver: Driver = (loop) => {
  /** When the last animation frame ended. */
  let lastFrame = performance.now()
  /** The latest timestamp that the loop has been given. */
  let latest = lastFrame
  let hidden = false
  let stopped = false

  /** Feeds the clock in slices of half `maxFrameTime`, so that none is cut, until less than one slice is left. */
  function catchUp(now: number) {
    const slice = (1000 * loop.maxFrameTime) / 2
    latest = Math.max(latest, now - MAX_CATCH_UP)
    while (!stopped && now - latest > slice) {
      latest += slice
      loop.advance(latest)
    }
    latest = Math.max(latest, now)
  }

  function frame(now: number) {
    try {
      if (hidden) catchUp(now)
      if (!stopped) loop.frame(now)
    } finally {
      hidden = false
      latest = Math.max(latest, now)
      lastFrame = performance.now()
    }
  }

  // The time spent hidden counts, so the clock is never reset.
  const stopFrames = followPage({ frame, resetClock() {} })
  const stopHeartbeat = startHeartbeat(() => {
    const now = performance.now()
    if (now - lastFrame < SILENCE) return
    hidden = true
    catchUp(now)
    if (!stopped) loop.advance(now)
  })

  return () => {
    stopped = true
    stopFrames()
    stopHeartbeat()
  }
}
