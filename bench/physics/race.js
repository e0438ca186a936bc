import { mean, median, medianRatio, quantile, sum, timeOf } from '../statistics.js'

const BLOCKS = 20
const TICKS_A_BLOCK = 10
const QUALITY_TICK = 600
/** Milliseconds of stepping after which an engine gives up its turns in a scene. */
const BUDGET = 12_000
/** The same for reaching the tick at which quality is measured. */
const QUALITY_BUDGET = 30_000
const PHASE_TICKS = 40

/** A scene being played in one engine. */
export class Run {
  tick = 0
  spent = 0

  constructor(createWorld, scene, budget = BUDGET) {
    this.budget = budget
    this.world = createWorld(scene)
    this.hooks = scene.build(this.world) ?? {}
  }

  /** Returns the time of each tick. The scene's own edits are outside it. */
  play(ticks, step = this.world.step) {
    const times = []
    while (times.length < ticks && this.spent < this.budget) {
      this.hooks.beforeTick?.(this.tick)
      times.push(timeOf(step))
      this.spent += times.at(-1)
      this.tick++
    }
    return times
  }

  /** Mean milliseconds in each phase, for the engines that tell. */
  phases() {
    if (!this.world.stepByPhase) return undefined
    const samples = []
    this.play(PHASE_TICKS, () => samples.push(this.world.stepByPhase()))
    return Object.fromEntries(
      Object.keys(samples[0] ?? {}).map((name) => [name, mean(samples.map((sample) => sample[name]))]),
    )
  }

  quality() {
    if (!this.hooks.quality || (this.spent / this.tick) * QUALITY_TICK > QUALITY_BUDGET) return undefined
    this.budget = Infinity
    this.play(QUALITY_TICK - this.tick)
    return this.tick === QUALITY_TICK ? this.hooks.quality() : undefined
  }
}

/** The engines take turns at one scene, in blocks. Returns figures by engine, with times as ratios to the first. */
export function race(engines, scene) {
  const runs = Object.values(engines).map((createWorld) => new Run(createWorld, scene))
  const warmUps = runs.map((run) => run.play(scene.warmUp))
  const blocks = runs.map(() => [])
  for (let block = 0; block < BLOCKS; block++) {
    for (const [i, run] of runs.entries()) {
      const times = run.play(TICKS_A_BLOCK)
      if (times.length === TICKS_A_BLOCK) blocks[i].push(times)
    }
  }
  const baseline = blocks[0].map(sum)
  const results = runs.map((run, i) => {
    // One that ran out of time in the warm-up is judged on the ticks that it did reach.
    const isPartial = blocks[i].length === 0
    const ticks = isPartial ? warmUps[i] : blocks[i].flat()
    const ratio = isPartial ? medianRatio(ticks, warmUps[0]) : medianRatio(blocks[i].map(sum), baseline)
    const time = isPartial ? median(ticks) : median(blocks[i].map(mean))
    return {
      ratio,
      time,
      isPartial,
      p99: quantile(ticks, 0.99),
      phases: run.phases(),
      quality: run.quality(),
    }
  })
  for (const run of runs) run.world.dispose()
  return Object.fromEntries(Object.keys(engines).map((name, i) => [name, results[i]]))
}
