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

/** The stages that show the game, after a frame's ticks. */
export const RENDER_STAGES: readonly Stage[] = ['preRender', 'render', 'draw']

/** Whether a stage is one of the four of a tick. */
export function isTickStage(stage: Stage): boolean {
  return stage !== 'input' && !RENDER_STAGES.includes(stage)
}
