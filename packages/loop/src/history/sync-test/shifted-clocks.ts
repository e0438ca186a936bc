/** Over a day, and no round number of any unit, in milliseconds. */
const CLOCK_SHIFT = 123_456_789

/** Two runs are often within one millisecond, which would hide a system that reads the clock. */
export function withClocksShifted<Result>(run: () => Result): Result {
  const clocks = [Date, globalThis.performance].filter(Boolean)
  const originals = clocks.map((clock) => Object.getOwnPropertyDescriptor(clock, 'now'))
  for (const clock of clocks) {
    const now = clock.now.bind(clock)
    Reflect.defineProperty(clock, 'now', { value: () => now() + CLOCK_SHIFT, configurable: true })
  }
  try {
    return run()
  } finally {
    clocks.forEach((clock, index) => {
      const original = originals[index]
      if (original) Reflect.defineProperty(clock, 'now', original)
      else Reflect.deleteProperty(clock, 'now')
    })
  }
}
