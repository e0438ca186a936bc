// What the scheduler costs over calling the systems by hand, and whether a steady frame makes garbage.
import { createChannel, createInput, createLoop, createRandom, createTimer } from '@tickwise/loop'
import { addEntity, createWorld, query } from 'bitecs'
import { garbageOf } from '../garbage.js'
import { median } from '../statistics.js'

const SYSTEMS = 50
const BLOCKS = 41
const FRAMES_A_BLOCK = 5000

/** Functions that share no code, as a game's systems do not, so that the engine cannot inline them all as one. */
const emptySystems = () => Array.from({ length: SYSTEMS }, (_, i) => new Function('world', 'time', `// ${i}`))

/** Gives a function that runs one block of frames. The timestamps are whole milliseconds, as Safari's are. */
function framesOf(frame, rate) {
  let count = 0
  return () => {
    for (let i = 0; i < FRAMES_A_BLOCK; i++) frame(Math.round((count++ * 1000) / rate))
  }
}

/** Microseconds for each of a block's frames: the median over blocks in which the contenders take turns. */
function race(ours, theirs) {
  const time = (block) => {
    const start = performance.now()
    block()
    return ((performance.now() - start) * 1000) / FRAMES_A_BLOCK
  }
  const turns = Array.from({ length: BLOCKS }, () => [time(ours), time(theirs)])
  return {
    ours: median(turns.map(([a]) => a)),
    theirs: median(turns.map(([, b]) => b)),
    extra: median(turns.map(([a, b]) => a - b)),
  }
}

const garbageAFrame = (block) => garbageOf(block, BLOCKS) / FRAMES_A_BLOCK

function scheduling() {
  const world = createWorld()
  const loop = createLoop(world)
  for (const system of emptySystems()) loop.addSystem('fixed', system)
  const systems = emptySystems()
  const time = { dt: 1 / 60 }
  const byHand = () => {
    for (let i = 0; i < systems.length; i++) systems[i](world, time)
  }
  const frames = framesOf(loop.frame, 60)
  return { ...race(frames, framesOf(byHand, 60)), garbage: garbageAFrame(frames) }
}

/** A small game at rest, with every part of the package in use, on a 144 Hz screen. */
function steadyGame() {
  const world = createWorld()
  const loop = createLoop(world)
  const Position = loop.defineComponent('Position', { x: 'f32' })
  const terms = [Position]
  loop.interpolate(Position, { x: 'linear' })
  for (let i = 0; i < 100; i++) addEntity(world, Position)
  const input = createInput(loop, { actions: { jump: 'button', run: 'axis' } })
  const random = createRandom(loop)
  const timer = createTimer(loop, 'idle')
  const reader = createChannel(loop, 'quiet').frameReader()
  input.set('run', 0.5)
  timer.start(1e9)
  loop.addSystem('fixed', (_, { dt }) => {
    const speed = input.held('jump') || timer.fired().length ? random.next() : input.value('run')
    for (const eid of loop.query(terms)) Position.x[eid] += speed * dt
  })
  loop.addSystem('render', reader.read)

  const lookUp = (find) => framesOf(() => find(world, terms).length, 60)
  return {
    garbage: garbageAFrame(framesOf(loop.frame, 144)),
    ...race(
      lookUp(() => loop.query(terms)),
      lookUp(query),
    ),
  }
}

export async function run() {
  const empty = scheduling()
  const game = steadyGame()
  const micro = (value) => `${value.toFixed(3)} µs`
  console.log(`A frame of one tick with ${SYSTEMS} empty systems: ${micro(empty.ours)}`)
  console.log(`The same systems in a plain loop: ${micro(empty.theirs)}, so ${micro(empty.extra)} more`)
  console.log(`Garbage in that frame: ${empty.garbage.toFixed(2)} bytes`)
  console.log(
    `Garbage in a frame with input, a timer, events and interpolation: ${game.garbage.toFixed(2)} bytes`,
  )
  console.log(
    `An unchanged loop.query: ${micro(game.ours)}, against ${micro(game.theirs)} for bitECS's query`,
  )
}
