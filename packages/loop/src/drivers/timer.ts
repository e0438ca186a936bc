import type { Driver } from './driver.js'

/** Wakes once a tick by `setTimeout`, for servers and workers. It neither drifts nor spins. */
export const timerDriver: Driver = (loop) => {
  let due = performance.now()
  let timer = setTimeout(wake)
  function wake() {
    // At a low tick rate it wakes more often, or `maxFrameTime` would cut every frame short.
    const period = 1000 * Math.min(loop.dt, loop.maxFrameTime / 2)
    const now = performance.now()
    // Frames are stamped with the time they were due, so a timer's lateness never adds up.
    const stamp = due + Math.max(0, Math.floor((now - due) / period)) * period
    due = stamp + period
    // Before the frame, which may throw or stop the driver.
    timer = setTimeout(wake, Math.ceil(due - now))
    loop.frame(stamp)
  }
  return () => clearTimeout(timer)
}
