import type { Loop } from '../loop.js'
import type { Driver } from './driver.js'

/** Calls `frame` at every animation frame, and `resetClock` when the tab is hidden or shown. Returns a function that stops. */
export function followPage({ frame, resetClock }: Pick<Loop, 'frame' | 'resetClock'>): () => void {
  let request = requestAnimationFrame(onFrame)
  function onFrame(now: number) {
    // Before the frame, which may throw or stop the driver.
    request = requestAnimationFrame(onFrame)
    frame(now)
  }
  globalThis.document?.addEventListener('visibilitychange', resetClock)
  return () => {
    globalThis.document?.removeEventListener('visibilitychange', resetClock)
    cancelAnimationFrame(request)
  }
}

/** Runs a frame at each `requestAnimationFrame`. While the tab is hidden, the game waits. */
export const animationFrameDriver: Driver = followPage
