// What history pays for bodies that are asleep. pnpm bench sleepers [--against <a built checkout>]
import { parseArgs } from 'node:util'
import { loadBuild } from '../builds.js'
import { bytesInUse, median, medianRatio, rounded, timeInTurns } from '../statistics.js'

const BALLS = 200
const SLEEPERS = 20_000
const ROLLBACK_TICKS = 8
const TURNS = 101
const KEPT_SNAPSHOTS = 100
const SAVES = 7
/** What a snapshot holds: Transform, Velocity, Attached, and the previous poses. */
const SNAPSHOT_COLUMNS = 14
/** What a tick copies: the poses to the previous ones, and six columns to the kernel. */
const TICK_COLUMNS = 11

/** Balls that bounce for ever, with their ids spread evenly among those of crates that sleep on a floor. In metres. */
function createGame(build, sleepers) {
  const { addEntity, createWorld, createLoop, createHistory, createPhysics, box, circle } = build
  const world = createWorld()
  const loop = createLoop(world, { capacity: 32_768 })
  const physics = createPhysics(loop, { unitsPerMeter: 1, gravity: { x: 0, y: 10 } })
  const add = (definition) => physics.addBody(addEntity(world), definition)
  const [crate, ball] = [box(1, 1), circle(0.25)]
  const cratesPerBall = sleepers / BALLS
  add({ type: 'static', x: -BALLS, y: 0.5, shape: box(2 * BALLS, 1) })
  for (let i = 0; i < BALLS; i++) {
    add({ x: -1 - i, y: -1 - (i % 17) / 4, shape: ball, restitution: 1, canSleep: false })
    const shelf = -3 * i
    if (sleepers)
      add({ type: 'static', x: 10 + cratesPerBall, y: shelf + 0.5, shape: box(2 * cratesPerBall, 1) })
    for (let j = 0; j < cratesPerBall; j++) add({ x: 11 + 1.5 * j, y: shelf - 0.5, shape: crate })
  }
  loop.step(120)
  const asleep = loop.query([physics.Body]).filter(physics.isSleeping).length
  if (asleep !== sleepers) throw new Error(`${asleep} bodies are asleep, and not ${sleepers}.`)
  return { loop, history: createHistory(loop) }
}

/** As a session does it: each rollback ends one tick later than the last, and reuses the snapshots in a ring. */
function createRollback({ loop, history }) {
  const ring = [history.snapshot()]
  function replay() {
    for (let i = 1; i <= ROLLBACK_TICKS; i++) {
      loop.step()
      ring[i] = history.snapshot(ring[i])
    }
  }
  replay()
  return () => {
    ring.push(ring.shift())
    history.restore(ring[0])
    replay()
    history.hash()
  }
}

/** Only the copying of columns that a rollback cannot do without, as nothing tells of a write to one. */
function createCopying() {
  const columns = (count) => Array.from({ length: count }, () => new Float32Array(SLEEPERS + BALLS).fill(1))
  const live = columns(SNAPSHOT_COLUMNS)
  const [incoming] = columns(1)
  const ring = Array.from({ length: ROLLBACK_TICKS }, () => columns(SNAPSHOT_COLUMNS))
  return () => {
    for (const snapshot of ring) {
      for (let i = 0; i < TICK_COLUMNS; i++) incoming.set(live[i])
      for (let i = 0; i < SNAPSHOT_COLUMNS; i++) snapshot[i].set(live[i])
    }
  }
}

/** The mean, so that it counts any new base that snapshots share. */
function megabytesPerSnapshot({ loop, history }) {
  // A step frees the copy of memory that the last load has left.
  loop.step()
  const kept = [history.snapshot()]
  const before = bytesInUse()
  while (kept.length <= KEPT_SNAPSHOTS) {
    loop.step()
    kept.push(history.snapshot())
  }
  return (bytesInUse() - before) / (kept.length - 1) / 1e6
}

export async function run(args) {
  const { against } = parseArgs({ args, options: { against: { type: 'string' } } }).values
  const builds = { this: await loadBuild(), ...(against && { other: await loadBuild(against) }) }
  const pairs = Object.values(builds).map((build) => [0, SLEEPERS].map((count) => createGame(build, count)))
  const large = pairs.map(([, game]) => game)

  // One build at a time, or the copying of one would empty the processor's caches for the other.
  const rollbacks = pairs.map((games) => {
    const works = games.map(createRollback)
    timeInTurns(works, 3 * TURNS)
    return timeInTurns(works, TURNS)
  })
  const [copying] = timeInTurns([createCopying()], TURNS)
  const saves = timeInTurns(
    large.map(
      ({ history }) =>
        () =>
          history.load(history.save()),
    ),
    SAVES,
  )

  const rows = Object.keys(builds).map((name, i) => {
    const [alone, withSleepers] = rollbacks[i]
    const figures = {
      'rollback alone, ms': median(alone),
      'with sleepers, ms': median(withSleepers),
      'times as dear': medianRatio(withSleepers, alone),
      'MB a snapshot': megabytesPerSnapshot(large[i]),
      'save and load, ms': median(saves[i]),
      '÷ the last row': medianRatio(saves[i], saves.at(-1)),
      'save, MB': large[i].history.save().length / 1e6,
    }
    return [name, Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, rounded(value)]))]
  })
  console.log(`${BALLS} balls, alone and among ${SLEEPERS} sleepers.`)
  console.log(`A rollback is a restore, ${ROLLBACK_TICKS} steps with a snapshot after each, and a hash.`)
  console.table(Object.fromEntries(rows))
  console.log(`Bare copies of the columns that such a rollback reads take ${rounded(median(copying))} ms.`)
}
