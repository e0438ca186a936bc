import { animationFrameDriver, type Driver } from '@tickwise/loop'
import { showError } from '../shell/page.js'
import { settings } from './settings.js'

const MS_BETWEEN_HITCHES = 1500

/**
 * Animation frames, less those that the lab's lag and jitter hold back. The loop sees the timestamps of a struggling
 * machine, and the page stays responsive.
 */
export const troubledDriver: Driver = (loop) => {
  let heldUntil = 0
  let nextHitch: number | undefined

  function frame(now: number) {
    if (now < heldUntil) return
    heldUntil = now + Math.random() * settings.jitter
    nextHitch ??= now + MS_BETWEEN_HITCHES
    if (now >= nextHitch) {
      heldUntil += settings.lag
      nextHitch = heldUntil + MS_BETWEEN_HITCHES
    }
    try {
      loop.frame(now)
    } catch (error) {
      showError('The scene has stopped.', error)
      console.error(error)
    }
  }

  return animationFrameDriver({ ...loop, frame })
}
