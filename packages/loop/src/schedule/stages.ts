/** The stages of a frame, in order. `preFixed` to `postFixed` make one tick. */
export const STAGES = [
  'input',
  'preFixed',
  'fixed',
  'physics',
  'postFixed',
  'preRender',
  'render',
  'draw',
] as const

/** A place in the frame where systems run. */
export type Stage = (typeof STAGES)[number]

// Indexes into STAGES.
export const INPUT = 0
export const PRE_FIXED = 1
export const PRE_RENDER = 5
export const DRAW = 7
