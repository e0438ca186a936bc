// Each gives the value `lag` ticks before the current one: 0 is `now`, 1 is `before`, and below 0 is ahead.

const TURN = 2 * Math.PI

export const blendLinear = (before: number, now: number, lag: number): number => now - (now - before) * lag

/** Goes the short way round. */
export function blendAngle(before: number, now: number, lag: number): number {
  const turned = now - before
  return now - (Math.abs(turned) < Math.PI ? turned : turned - TURN * Math.round(turned / TURN)) * lag
}

/** A flip snaps. A scale is never extrapolated, which could flip it. */
export const blendScale = (before: number, now: number, lag: number): number =>
  before * now < 0 || lag < 0 ? now : now - (now - before) * lag
