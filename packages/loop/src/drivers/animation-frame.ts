import type { Driven, Driver } from './driver.js'

/** Calls back at every animation frame, and returns a function that stops. */
export function everyAnimationFrame(callback: (now: number) => void): () => void {
  let request = requestAnimationFrame(onFrame)
  function onFrame(now: number) {
    request = requestAnimationFrame(onFrame)
    callback(now)
  }
  return () => cancelAnimationFrame(request)
}

/** Keeps the time that a tab spends hidden from being counted, and returns a function that stops. */
export function resetOnVisibilityChange({ resetClock }: Driven): () => void {
  globalThis.document?.addEventListener('visibilitychange', resetClock)
  return () => globalThis.document?.removeEventListener('visibilitychange', resetClock)
}

/** Runs a frame at each `requestAnimationFrame`. While the tab is hidden, the game waits. */
export const animationFrameDriver: Driver = (loop) => {
  const stop = everyAnimationFrame(loop.frame)
  const unwatch = resetOnVisibilityChange(loop)
  return () => {
    stop()
    unwatch()
  }
}
