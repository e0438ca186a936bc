import type { Loop } from '../loop.js'

/** As much of a loop as a driver needs. */
export type Driven = Pick<Loop, 'frame' | 'advance' | 'resetClock' | 'dt' | 'maxFrameTime'>

/** Starts calling `loop.frame`, and returns a function that stops. */
export type Driver = (loop: Driven) => () => void
