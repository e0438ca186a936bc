import type { Loop } from '../loop.js'

/** Starts calling `loop.frame`, and returns a function that stops. */
export type Driver = (loop: Loop) => () => void
