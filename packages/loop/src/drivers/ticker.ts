import { checkFunction } from '../checks.js'
import type { Driver } from './driver.js'

/** Someone else's loop, such as Pixi's `Ticker`. */
export interface TickerLike {
  /** Has a listener called at every frame. */
  add(listener: () => void): unknown
  /** Takes that listener off again. */
  remove(listener: () => void): unknown
  /** Pixi's: the timestamp of the frame before, in milliseconds. */
  readonly lastTime?: number
  /** Pixi's: the milliseconds since then, neither capped nor scaled. */
  readonly elapsedMS?: number
}

/** Makes a driver that runs a frame whenever the ticker calls, at its timestamp or else at `performance.now()`. */
export function tickerDriver(ticker: TickerLike): Driver {
  checkFunction("tickerDriver: the ticker's add", ticker?.add)
  checkFunction("tickerDriver: the ticker's remove", ticker.remove)
  return (loop) => {
    function onFrame() {
      const { lastTime, elapsedMS } = ticker
      try {
        loop.frame(
          lastTime === undefined || elapsedMS === undefined ? performance.now() : lastTime + elapsedMS,
        )
      } catch (error) {
        // A listener that throws would stop Pixi's ticker for all its other users.
        queueMicrotask(() => {
          throw error
        })
      }
    }
    ticker.add(onFrame)
    globalThis.document?.addEventListener('visibilitychange', loop.resetClock)
    return () => {
      ticker.remove(onFrame)
      globalThis.document?.removeEventListener('visibilitychange', loop.resetClock)
    }
  }
}
