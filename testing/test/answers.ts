// What the game in ../consumer must give, worked out without it.
import { expect } from 'vitest'

export function expectSimulation({ falling, landed, restored, hashAgain, createSession }) {
  // Ten ticks are 40 substeps of 5 ms, and substep k moves the crate by k × 1000 × 0.005².
  expect(falling.y).toBeCloseTo(80 + (1000 * 0.005 ** 2 * 40 * 41) / 2, 3)
  expect(falling.speed).toBeCloseTo(1000 * 0.2, 3)
  expect(landed.y).toBeCloseTo(180 - 32 / 2, 1)
  expect(restored).toEqual({ y: falling.y, tick: 10 })
  expect(hashAgain).toBe(landed.hash)
  expect(createSession).toBe('function')
}

/** 50 ms is two and a half ticks of 10 units each, and the picture is a tick behind. */
export const PUCK_X = 20 + 15

export const PICTURE = {
  puck: [PUCK_X - 8, 20 - 8, PUCK_X + 8, 20 + 8],
  crate: [200 - 16, 180 - 32, 200 + 16, 180],
}
