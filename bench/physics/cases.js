// Measurements other than the time of a tick.
import { median, medianRatio, sum, timeInTurns } from '../statistics.js'
import { ENGINES } from './engines.js'
import { Run } from './race.js'
import { ballpit, pile, swarm } from './scenes.js'

/** Each engine is loaded afresh, so that a heap holds nothing but this case. `prepare` returns the work to time. */
async function takeTurns(names, turns, prepare) {
  const works = []
  for (const name of names) works.push(prepare(await ENGINES[name]()))
  const times = timeInTurns(works, turns)
  return Object.fromEntries(
    names.map((name, i) => [name, { time: median(times[i]), ratio: medianRatio(times[i], times[0]) }]),
  )
}

/** Restores a pile of 1,000 awake bodies, then steps and takes a snapshot eight times. */
export function rollback() {
  const peers = ['box2d', 'other' in ENGINES ? 'other' : 'rapier-deterministic']
  return takeTurns(['tickwise', ...peers], 60, (createWorld) => {
    const run = new Run(createWorld, pile(1000))
    run.play(180)
    const { world } = run
    const start = world.snapshot()
    const ring = []
    return () => {
      world.restore(start)
      for (let i = 0; i < 8; i++) {
        world.step()
        ring[i] = world.snapshot(ring[i])
      }
    }
  })
}

/** Adds 10,000 bodies, steps, removes them and steps, so that work which an engine defers counts too. */
export function churn() {
  return takeTurns(['tickwise', 'rapier', 'rapier-simd', 'box2d'], 11, (createWorld) => {
    const world = createWorld({})
    const add = (_, i) => world.add({ x: 2 * (i % 100), y: i / 50, shapes: [{ box: [1, 1] }] })
    return () => {
      const bodies = Array.from({ length: 10_000 }, add)
      world.step()
      for (const body of bodies) world.remove(body)
      world.step()
    }
  })
}

/** Ten times the bodies, in turns with the usual scene. Memory is the kernel's; the columns' follows `capacity`. */
export async function scaling() {
  const createWorld = await ENGINES.tickwise()
  // Worlds that are kept open take the idle kernels, so that the ones below start from nothing.
  for (let i = 0; i < 8; i++) createWorld({ capacity: 16 })
  const rows = {}
  for (const [name, sceneOf] of Object.entries({ ballpit, swarm })) {
    const [small, large] = [1, 10].map((scale) => {
      const scene = { ...sceneOf(scale), capacity: 10_240 * scale }
      const run = new Run(createWorld, scene, Infinity)
      run.play(scene.warmUp)
      return { run, times: [] }
    })
    for (let block = 0; block < 20; block++)
      for (const { run, times } of [small, large]) times.push(sum(run.play(10)))
    const [smallBytes, largeBytes] = [small, large].map(({ run }) => run.world.kernelBytes())
    rows[name] = {
      'times the time': medianRatio(large.times, small.times),
      'times the memory': largeBytes / smallBytes,
      'MB at 10×': largeBytes / 2 ** 20,
    }
  }
  return rows
}
