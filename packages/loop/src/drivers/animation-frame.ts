import type { Driver } from './driver.js'

/** Runs a frame at each `requestAnimationFrame`. While the tab is hidden the game waits, and that time is not counted. */
export const animationFrameDriver: Driver = (loop) => {
  const page = globalThis.document as Document | undefined
  let request = requestAnimationFrame(onFrame)
  function onFrame(now: number) {
    request = requestAnimationFrame(onFrame)
    loop.frame(now)
  }
  page?.addEventListener('visibilitychange', loop.resetClock)
  return () => {
    cancelAnimationFrame(request)
    page?.removeEventListener('visibilitychange', loop.resetClock)
  }
}
