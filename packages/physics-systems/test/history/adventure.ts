import {
  createChannel,
  createInput,
  createLoop,
  createPause,
  createRandom,
  createTimer,
  registerResource,
} from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, capsule, circle, createCharacters, createPhysics } from '@tickwise/physics-systems'
import {
  addComponent,
  addEntity,
  addPrefab,
  createRelation,
  createWorld,
  getRelationTargets,
  Hierarchy,
  hasComponent,
  IsA,
  Not,
  Or,
  removeComponent,
  removeEntity,
  set,
  Wildcard,
} from 'bitecs'
import { onTestFinished } from 'vitest'

const MOST_THINGS = 16

/** A game that uses every kind of state at once, at random. A system throws while `trap.stage` names its stage. */
export function createAdventure({ seed = 0, players = 1 } = {}) {
  const world = createWorld()
  const warnings = []
  const onWarning = (message) => warnings.push(message)
  const loop = createLoop(world, { capacity: 128, smoothing: false, onWarning })
  onTestFinished(() => loop.dispose())
  const input = createInput(loop, { actions: { fire: 'button', run: 'axis' }, players })
  const physics = createPhysics(loop)
  const characters = createCharacters(loop)
  const { Transform, Body } = physics
  const random = createRandom(loop, { seed })
  const pause = createPause(loop)
  const fuse = createTimer(loop, 'fuse')
  const hitStop = createTimer(loop, 'hitStop', { whilePaused: true })
  const landings = createChannel(loop, 'landings')
  const Thing = loop.defineComponent('Thing', { name: 'text', log: 'data', score: 'f64' }, { log: [] })
  const Route = loop.registerComponent('Route', { stops: [] }, { stops: [] })
  const ChildOf = loop.registerRelation(
    'ChildOf',
    createRelation({ exclusive: true, autoRemoveSubject: true }),
  )
  const Likes = loop.registerRelation('Likes', createRelation({ store: () => ({ amount: [] }) }))
  const nest = registerResource(loop, 'nest', { prefab: 0 })
  const history = createHistory(loop)

  const [Crate, Barrel, Walker] = ['Crate', 'Barrel', 'Walker'].map((name) =>
    loop.registerPrefab(name, addPrefab(world)),
  )
  addComponent(world, Crate, set(Thing, { name: 'crate', log: [{ made: true }] }))
  physics.addBody(Crate, { shape: box(40, 40) })
  addComponent(world, Barrel, IsA(Crate))
  addComponent(world, Barrel, set(Route, { stops: [[0, 0]] }))
  physics.addBody(Barrel, { shape: circle(20), restitution: 0.4 })
  addComponent(world, Walker, set(Thing, { name: 'walker' }))
  characters.add(Walker, { shape: capsule(16, 64), stepHeight: 10 })
  physics.addBody(addEntity(world), { type: 'static', y: 100, shape: box(4000, 20) })

  function spawn() {
    if (loop.query([Thing]).length >= MOST_THINGS) return
    const place = { x: random.range(-200, 200), y: random.range(0, 50) }
    addEntity(world, set(Transform, place), IsA(random.pick([Crate, Barrel, Walker])))
  }

  const edits = [
    spawn,
    spawn,
    spawn,
    (a) => removeEntity(world, a),
    (a) => fuse.start(random.int(1, 20), a),
    (a, b) => a !== b && addComponent(world, a, ChildOf(b)),
    (a, b) => addComponent(world, a, set(Likes(b), { amount: random.next() })),
    (a, b) => addComponent(world, b, Likes(a)),
    (a) => getRelationTargets(world, a, Likes).map((b) => removeComponent(world, a, Likes(b))),
    (a, b) => (Thing.name[a] = `${Thing.name[b].slice(-8)}\ud800${a}`),
    (a, b) => (Thing.log[a] = [...Thing.log[b].slice(-2), { tick: loop.tick }]),
    (a) => hasComponent(world, a, Route) && Route.stops[a].push([Transform.x[a], Transform.y[a]]),
    (a) => hasComponent(world, a, IsA('*')) && physics.addBody(a, { shape: box(random.range(20, 50), 30) }),
    () => physics.setBody(Crate, { mass: random.range(1, 5) }),
    () => (Thing.name[Walker] = `walker ${loop.tick}`),
    () => random.chance(0.3) && hitStop.tryStart(random.int(1, 6)) && pause.set(true),
  ]

  /** It draws on the game's own random numbers, so it can be called between ticks too. */
  function edit() {
    const things = loop.query([Thing])
    if (things.length < 2) spawn()
    else random.pick(edits)(random.pick(things), random.pick(things))
  }

  function obeyPlayers() {
    if (hitStop.fired().length > 0) pause.set(false)
    for (let player = 0; player < players; player++) {
      if (input.pressed('fire', player)) edit()
      for (const _ of input.commands(player)) edit()
    }
  }

  function play() {
    edit()
    for (const eid of loop.query([characters.Character]))
      physics.Velocity.x[eid] = 200 * input.value('run', 0)
    for (const ref of fuse.fired().map(loop.ref))
      if (loop.resolve(ref)) removeEntity(world, loop.resolve(ref))
  }

  /** A prefab that lives from one call to the next, and so leaves its instance behind. */
  function breed() {
    if (loop.resolve(nest.prefab)) removeEntity(world, loop.resolve(nest.prefab))
    if (loop.query([Thing]).length >= MOST_THINGS) return
    const prefab = addPrefab(world)
    addComponent(world, prefab, IsA(random.pick([Crate, Barrel])))
    physics.setBody(prefab, { mass: random.range(1, 5) })
    addEntity(world, set(Transform, { x: random.range(-200, 200) }), IsA(prefab))
    nest.prefab = loop.ref(prefab)
  }

  /** Lets the order and the members of queries about pairs show in the hash. */
  function keepScore() {
    for (const [place, eid] of loop.query([Thing, Hierarchy(ChildOf)]).entries()) {
      Thing.score[eid] += place + loop.query([Or(ChildOf(eid), Likes(eid))]).length
      for (const fan of loop.query([Likes(eid), Not(ChildOf('*'))]))
        Thing.score[eid] += Likes(eid).amount[fan]
    }
  }

  function lookAhead() {
    const [first] = loop.query([Thing, IsA(Crate)])
    if (!first) return
    Thing.score[first] += history.speculate(() => {
      removeEntity(world, first)
      loop.step(2)
      return loop.query([Body, Wildcard(Likes)]).length
    })
  }

  const landed = landings.tickReader('log')
  function noteLandings() {
    for (const ref of landed.read()) if (loop.resolve(ref)) Thing.score[loop.resolve(ref)]++
    for (const { b } of physics.events.contactBegin)
      if (hasComponent(world, b, Thing)) landings.send(loop.ref(b))
  }

  const trap = { stage: undefined }
  loop.addSystem('fixed', obeyPlayers, { whilePaused: true })
  loop.addSystem('fixed', play)
  loop.addSystem('fixed', breed, { every: 11 })
  loop.addSystem('fixed', lookAhead, { every: 13 })
  for (const stage of ['fixed', 'postFixed']) {
    function spring() {
      if (trap.stage === stage && !loop.speculating) throw new Error('trap')
    }
    loop.addSystem(stage, spring, { whilePaused: true })
  }
  loop.addSystem('postFixed', noteLandings)
  loop.addSystem('postFixed', keepScore)

  return { world, loop, input, history, warnings, trap, edit, Thing, ChildOf, Likes }
}
