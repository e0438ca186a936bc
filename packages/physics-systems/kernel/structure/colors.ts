// Constraints of one colour share no dynamic body, so any four of them can be solved at once.

/** Colours from here up are for contacts with static and kinematic bodies. */
export const FIRST_ANCHORED_COLOR = 24
/** For constraints whose bodies have no colour left. */
export const OVERFLOW_COLOR = 32

/** The lowest colour in [first, end) whose bit is clear in `taken`, or the overflow colour. */
export function lowestFreeColor(taken: u32, first: i32, end: i32): i32 {
  const color = first + i32(ctz(~taken >> u32(first)))
  return color < end ? color : OVERFLOW_COLOR
}
