// Two constraints on one dynamic body cannot be solved at once, as each changes the velocity that the other reads. So
// every contact and joint gets a colour, which is just a number, such that no two of a colour share a dynamic body. In
// a chain, two colours do: the odd links and the even ones. All of one colour can then be solved side by side.

/** Colours from here up are for contacts with static and kinematic bodies. */
export const FIRST_ANCHORED_COLOR = 24
/** For constraints whose bodies have no colour left, such as those of a tray with fifty balls on it. */
export const OVERFLOW_COLOR = 32

/** The lowest colour in [first, end) whose bit is clear in `taken`, or the overflow colour. */
export function lowestFreeColor(taken: u32, first: i32, end: i32): i32 {
  const color = first + i32(ctz(~taken >> u32(first)))
  return color < end ? color : OVERFLOW_COLOR
}
