export const sum = (values) => values.reduce((total, value) => total + value, 0)
export const mean = (values) => sum(values) / values.length
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)]
export const median = (values) => quantile(values, 0.5)
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)))

/** Three significant digits. */
export const rounded = (value) => Number(value.toPrecision(3))

/** Milliseconds. */
export function timeOf(work) {
  const start = performance.now()
  work()
  return performance.now() - start
}

/** Runs each function in turn, again and again, and returns each one's times. */
export function timeInTurns(works, turns) {
  const times = works.map(() => [])
  for (let turn = 0; turn < turns; turn++)
    for (const [i, work] of works.entries()) times[i].push(timeOf(work))
  return times
}

export function bytesInUse() {
  // The second collection waits for the first to free its buffers.
  for (let i = 0; i < 2; i++) globalThis.gc()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

/** The median of each turn's own ratio, which cancels the swings in a machine's speed. */
export const medianRatio = (times, baseline) => median(times.map((time, i) => time / baseline[i]))
