// What text and data fields add to a snapshot and a hash, and what a read or a write costs. pnpm bench text-and-data
import { loadBuild } from '../builds.js'
import { median, medianRatio, rounded, timeInTurns, timeOf } from '../statistics.js'

const ENTITIES = 10_000
const TURNS = 201
const RING = 8

/**
 * Entities with a position and a velocity, none of which moves. That is the cheapest world to copy and hash, so what
 * `addFields` adds to it counts for the most. `addFields` may return an edit, which is made before each snapshot.
 */
function createWork({ addEntity, createWorld, createLoop, createHistory }, isReused, addFields) {
  const world = createWorld()
  const loop = createLoop(world, { capacity: 16_384 })
  const Motion = loop.defineComponent('Motion', { x: 'f32', y: 'f32', vx: 'f32', vy: 'f32' })
  const { component, fill, edit } = addFields(loop)
  for (let i = 0; i < ENTITIES; i++) {
    const eid = addEntity(world, Motion, component)
    Motion.x[eid] = Motion.y[eid] = i
    fill?.(eid)
  }
  const history = createHistory(loop)
  const ring = []
  let turn = 0
  return () => {
    edit?.(turn)
    const slot = turn++ % RING
    ring[slot] = history.snapshot(isReused ? ring[slot] : undefined)
    history.hash()
  }
}

const itemsOf = (count) => [{ kind: 'arrow', count }, { kind: 'key' }]
const defineBag = (loop) => loop.defineComponent('Bag', { name: 'text', items: 'data' })

function bags(Bag, isEdited) {
  function fill(eid, count = 0) {
    Bag.name[eid] = `entity ${eid}`
    Bag.items[eid] = itemsOf(count)
  }
  return { component: Bag, fill, edit: isEdited ? (turn) => fill(1 + (turn % ENTITIES), turn) : undefined }
}

const WORLDS = {
  'numbers alone': (loop) => ({ component: loop.defineComponent('Bag') }),
  'text and data, unchanged': (loop) => bags(defineBag(loop), false),
  'text and data, a row changed': (loop) => bags(defineBag(loop), true),
  "the game's own arrays, unchanged": (loop) =>
    bags(loop.registerComponent('Bag', { name: [], items: [] }), false),
}

/** Each world takes turns with the first alone, so that the others do not empty the processor's caches. */
function compare(build, isReused, addFields) {
  const works = [WORLDS['numbers alone'], addFields].map((add) => createWork(build, isReused, add))
  const times = timeInTurns(works, TURNS)
  return { ms: rounded(median(times[1])), ratio: rounded(medianRatio(times[1], times[0])) }
}

function measureAccess({ createWorld, createLoop }) {
  const Bag = defineBag(createLoop(createWorld()))
  const names = Array.from({ length: ENTITIES }, (_, i) => `entity ${i}`)
  let turn = 0
  const accesses = {
    'write text': (eid) => (Bag.name[eid] = names[(eid + turn) % ENTITIES]),
    'write a list of two objects': (eid) => (Bag.items[eid] = itemsOf(eid)),
    read: (eid) => Bag.name[eid],
  }
  const rows = Object.entries(accesses).map(([name, access]) => {
    const times = []
    for (turn = 0; turn < 21; turn++) {
      times.push(timeOf(() => names.forEach((_, eid) => void access(eid))))
    }
    return [name, { ns: rounded((median(times) * 1e6) / ENTITIES) }]
  })
  return Object.fromEntries(rows)
}

export async function run() {
  const build = await loadBuild()
  const rows = Object.entries(WORLDS).map(([name, addFields]) => {
    const [reused, fresh] = [true, false].map((isReused) => compare(build, isReused, addFields))
    return [
      name,
      {
        'reused, ms': reused.ms,
        '÷ numbers': reused.ratio,
        'new, ms': fresh.ms,
        'new ÷ numbers': fresh.ratio,
      },
    ]
  })
  console.log(`A snapshot and a hash of ${ENTITIES} still entities with four f32 fields.`)
  console.table(Object.fromEntries(rows))
  console.table(measureAccess(build))
}
