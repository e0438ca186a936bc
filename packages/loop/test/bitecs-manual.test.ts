// One game for each kind of example in bitECS's README and docs. Each changes something in every tick, and says what
// that must come to. Every game is then rewound, saved and joined.
import { createInput, createLoop, registerResource } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import * as ecs from 'bitecs'
import {
  addComponent,
  addComponents,
  addEntity,
  addPrefab,
  createRelation,
  createWorld,
  getRelationTargets,
  hasComponent,
  IsA,
  observe,
  query,
  removeComponent,
  removeEntity,
  set,
  Wildcard,
} from 'bitecs'
import * as serialization from 'bitecs/serialization'
import { describe, expect, test } from 'vitest'
import { createRoom } from './rollback/room.js'

const CAPACITY = 128
const sorted = (ids) => [...ids].sort((a, b) => a - b)
const spawn = (world, count, ...components) =>
  Array.from({ length: count }, () => addEntity(world, ...components))

function toggle(world, eid, component, isOn) {
  if (isOn) addComponent(world, eid, component)
  else removeComponent(world, eid, component)
}

/** Sets a game up. Its `step` gets the number of ticks so far, this one included, and `read` must then equal `expected`. */
type Example = (
  world,
  loop,
) => { step(ticks: number): unknown; read(): unknown; expected(ticks: number): unknown }

/** For a component in some form, whose `count` goes up by one a tick. */
function counting(createComponent, write, read): Example {
  return (world, loop) => {
    const component = loop.registerComponent('Counter', createComponent())
    const eid = addEntity(world, component)
    write(component, eid, 0)
    return {
      step: () => write(component, eid, read(component, eid) + 1),
      read: () => read(component, eid),
      expected: (ticks) => ticks,
    }
  }
}

const inColumn = (createColumn) =>
  counting(
    () => ({ x: createColumn() }),
    ({ x }, eid, count) => (x[eid] = count),
    ({ x }, eid) => x[eid],
  )

const COMPONENTS: Record<string, Example> = {
  'a structure of plain arrays': inColumn(() => []),
  'a structure of typed arrays': inColumn(() => new Float64Array(CAPACITY)),
  'columns in shared memory, for workers': inColumn(
    () => new Float32Array(new SharedArrayBuffer(4 * CAPACITY)),
  ),
  'columns tagged for the serializers': inColumn(() => serialization.f32([])),
  'one array of numbers': counting(
    () => [],
    (Health, eid, count) => (Health[eid] = count),
    (Health, eid) => Health[eid],
  ),
  'an array of structures, with text, edited in place': counting(
    () => [],
    (Player, eid, level) => {
      Player[eid] ??= {}
      Object.assign(Player[eid], { level, name: `Hero ${level}` })
    },
    (Player, eid) => Number(Player[eid].name.slice(5)),
  ),
  'an array of typed arrays': counting(
    () => Array.from({ length: CAPACITY }, () => new Float32Array(3)),
    (Position, eid, count) => Position[eid].fill(count),
    (Position, eid) => Position[eid][2],
  ),
  'text and lists of text': counting(
    () => ({ name: serialization.str([]), tags: serialization.array(serialization.str) }),
    ({ name, tags }, eid, count) => {
      name[eid] = `Player_二${count}`
      tags[eid] = Array(count).fill('βeta')
    },
    ({ name, tags }, eid) => (name[eid].endsWith(tags[eid].length) ? tags[eid].length : NaN),
  ),
  'lists of lists': counting(
    () => ({ paths: serialization.array(serialization.array(serialization.f32)) }),
    ({ paths }, eid, count) => {
      if (count === 0) paths[eid] = [[]]
      else paths[eid][0].push(count)
    },
    ({ paths }, eid) => paths[eid][0].length,
  ),
}

const ENTITIES_AND_QUERIES: Record<string, Example> = {
  "state in the world's context"(world, loop) {
    world.time = registerResource(loop, 'time', { elapsed: 0 })
    return { step: () => world.time.elapsed++, read: () => world.time.elapsed, expected: (ticks) => ticks }
  },

  'ids that are recycled at once'(world, loop) {
    const eid = addEntity(world)
    return {
      step: () => [removeEntity(world, eid), addEntity(world)],
      read: () => [ecs.entityExists(world, eid), Math.floor(loop.ref(eid) / 2 ** 24)],
      expected: (ticks) => [true, ticks + 1],
    }
  },

  'entities that are marked, and removed later'(world, loop) {
    const Removed = loop.registerComponent('Removed', {})
    return {
      step(ticks) {
        addEntity(world, Removed)
        if (ticks % 4 === 0) for (const eid of loop.query([Removed])) removeEntity(world, eid)
      },
      read: () => query(world, [Removed]).length,
      expected: (ticks) => ticks % 4,
    }
  },

  'several components at once, and every operator and modifier of a query'(world, loop) {
    const [A, B, C] = ['A', 'B', 'C'].map((name) => loop.registerComponent(name, {}))
    const eid = addEntity(world)
    const terms = [
      [ecs.And(A, B)],
      [ecs.All(A, B)],
      [ecs.Or(B, C)],
      [ecs.Any(B, C)],
      [A, ecs.Not(C)],
      [ecs.None(B, C)],
    ]
    const modifiers = [ecs.asBuffer, ecs.isNested, { commit: false, buffered: true }]
    return {
      step(ticks) {
        ecs.removeComponents(world, eid, A, B, C)
        addComponents(world, eid, ticks % 2 ? [A, B] : [A, C])
      },
      read: () => [
        terms.map((each) => query(world, each).length),
        modifiers.map((modifier) => query(world, [B], modifier).length),
      ],
      expected: (ticks) => [[ticks % 2, ticks % 2, 1, 1, ticks % 2, 0], Array(3).fill(ticks % 2)],
    }
  },

  'systems in a pipe'(world, loop) {
    const Position = loop.registerComponent('Position', { y: [] })
    const eid = addEntity(world, Position)
    const move = (by) => (piped) => {
      for (const each of query(piped, [Position])) Position.y[each] += by
      return piped
    }
    const update = ecs.pipe(move(3), move(-1))
    return { step: () => update(world), read: () => Position.y[eid], expected: (ticks) => 2 * ticks }
  },

  'a snapshot serializer that copies an entity'(world, loop) {
    const Health = loop.registerComponent('Health', serialization.u8([]))
    const eid = addEntity(world, Health)
    Health[eid] = 0
    const serialize = serialization.createSnapshotSerializer(world, [Health], new ArrayBuffer(1024))
    const deserialize = serialization.createSnapshotDeserializer(world, [Health])
    return {
      step() {
        Health[eid]++
        const buffer = serialize()
        removeEntity(world, eid)
        deserialize(buffer, new Map())
      },
      read: () => [...query(world, [Health])].map((each) => Health[each]),
      expected: (ticks) => [ticks],
    }
  },
}

const RELATIONS: Record<string, Example> = {
  'an inventory with a store'(world, loop) {
    const Contains = loop.registerRelation('Contains', createRelation(ecs.withStore(() => ({ amount: [] }))))
    const [inventory, gold, silver] = spawn(world, 3)
    return {
      step(ticks) {
        addComponent(world, inventory, Contains(gold))
        Contains(gold).amount[inventory] += 5
        toggle(world, inventory, Contains(silver), ticks % 3 > 0)
        if (ticks % 3 > 0) Contains(silver).amount[inventory] += 12
      },
      read: () =>
        getRelationTargets(world, inventory, Contains).map((item) => Contains(item).amount[inventory]),
      expected: (ticks) => (ticks % 3 > 0 ? [5 * ticks, 12 * (ticks % 3)] : [5 * ticks]),
    }
  },

  'children that go with their parent'(world, loop) {
    const ChildOf = loop.registerRelation('ChildOf', createRelation({ autoRemoveSubject: true }))
    const family = registerResource(loop, 'family', { parent: addEntity(world) })
    return {
      step(ticks) {
        addEntity(world, ChildOf(family.parent))
        if (ticks % 5 > 0) return
        removeEntity(world, family.parent)
        family.parent = addEntity(world)
      },
      read: () => [query(world, [ChildOf(family.parent)]).length, ecs.getAllEntities(world).length],
      expected: (ticks) => [ticks % 5, (ticks % 5) + 1],
    }
  },

  'an exclusive target'(world, loop) {
    const Targeting = loop.registerRelation('Targeting', createRelation(ecs.makeExclusive))
    const [hero, ...foes] = spawn(world, 4)
    return {
      step: (ticks) => addComponent(world, hero, Targeting(foes[ticks % 3])),
      read: () => foes.map((foe) => hasComponent(world, hero, ecs.Pair(Targeting, foe))),
      expected: (ticks) => foes.map((_, i) => i === ticks % 3),
    }
  },

  'a callback for a target that is removed'(world, loop) {
    const Grief = loop.defineComponent('Grief', { losses: 'u32' })
    const mourn = ecs.withOnTargetRemoved((_, subject) => Grief.losses[subject]++)
    const Loves = loop.registerRelation('Loves', createRelation(mourn))
    const eid = addEntity(world, Grief)
    return {
      step() {
        for (const target of getRelationTargets(world, eid, Loves)) removeEntity(world, target)
        addComponent(world, eid, Loves(addEntity(world)))
      },
      read: () => Grief.losses[eid],
      expected: (ticks) => ticks - 1,
    }
  },

  'the order of targets'(world, loop) {
    const Contains = loop.registerRelation('Contains', createRelation())
    const items = spawn(world, 3)
    const inventory = addEntity(world, ...items.map((item) => Contains(item)))
    return {
      step() {
        const [first] = getRelationTargets(world, inventory, Contains)
        for (const isOn of [false, true]) toggle(world, inventory, Contains(first), isOn)
      },
      read: () => getRelationTargets(world, inventory, Contains),
      expected: (ticks) => items.map((_, i) => items[(i + ticks) % 3]),
    }
  },

  'wildcards for any target, for any relation, and for the targets of one'(world, loop) {
    const [OrbitedBy, LitBy] = ['OrbitedBy', 'LitBy'].map((name) =>
      loop.registerRelation(name, createRelation()),
    )
    const [earth, moon, sun] = spawn(world, 3)
    addComponent(world, earth, LitBy(sun))
    const terms = [OrbitedBy('*'), OrbitedBy(Wildcard), Wildcard(earth), Wildcard(OrbitedBy)]
    return {
      step: (ticks) => toggle(world, earth, OrbitedBy(moon), ticks % 2),
      read: () => terms.map((term) => sorted(query(world, [term]))),
      expected: (ticks) => (ticks % 2 ? [[earth], [earth], [moon, sun], [moon]] : [[], [], [sun], []]),
    }
  },

  'a hierarchy, with its order and depths'(world, loop) {
    const ChildOf = loop.registerRelation('ChildOf', createRelation())
    const Position = loop.defineComponent('Position')
    const nodes = spawn(world, 3, Position)
    const chainAfter = (ticks) => nodes.map((_, i) => nodes[(i + ticks) % 3])
    return {
      step(ticks) {
        const chain = chainAfter(ticks)
        for (const eid of chain) for (const other of chain) removeComponent(world, eid, ChildOf(other))
        for (const i of [2, 1]) addComponent(world, chain[i], ChildOf(chain[i - 1]))
      },
      read: () => [
        ...[ecs.Hierarchy(ChildOf), ecs.Cascade(ChildOf), ecs.Hierarchy(ChildOf, 2)].map((term) => [
          ...query(world, [Position, term]),
        ]),
        nodes.map((eid) => ecs.getHierarchyDepth(world, eid, ChildOf)),
        ecs.getMaxHierarchyDepth(world, ChildOf),
      ],
      expected(ticks) {
        const chain = chainAfter(ticks)
        return [chain, chain, [chain[2]], nodes.map((eid) => chain.indexOf(eid)), 2]
      },
    }
  },
}

const PREFABS_AND_OBSERVERS: Record<string, Example> = {
  'prefabs that inherit components and pairs, by onGet and onSet'(world, loop) {
    const Vitals = loop.registerComponent('Vitals', { health: [] })
    const Contains = loop.registerRelation('Contains', createRelation())
    observe(world, ecs.onSet(Vitals), (eid, { health }) => {
      Vitals.health[eid] = health
    })
    observe(world, ecs.onGet(Vitals), (eid) => ({ health: Vitals.health[eid] }))
    const [Animal, Sheep, Wool] = [0, 1, 2].map(() => addPrefab(world))
    addComponent(world, Animal, Vitals)
    Vitals.health[Animal] = 100
    addComponents(world, Sheep, IsA(Animal), Contains(Wool))
    return {
      step(ticks) {
        Vitals.health[Sheep]++
        for (const eid of ticks % 3 === 0 ? loop.query([IsA(Sheep)]) : []) removeEntity(world, eid)
        addEntity(world, IsA(Sheep))
      },
      read: () => sorted([...query(world, [IsA(Animal), Contains(Wool)])].map((eid) => Vitals.health[eid])),
      expected: (ticks) => [2, 1, 0].filter((age) => age <= ticks % 3).map((age) => 100 + ticks - age),
    }
  },

  'observers of what is added and removed'(world, loop) {
    const [Position, Velocity] = ['Position', 'Velocity'].map((name) => loop.registerComponent(name, {}))
    const counts = registerResource(loop, 'counts', { added: 0, removed: 0 })
    const eid = addEntity(world)
    observe(world, ecs.onAdd(Position, ecs.Not(Velocity)), () => counts.added++)
    observe(world, ecs.onRemove(Position), () => counts.removed++)
    return {
      step: (ticks) => toggle(world, eid, Position, ticks % 2),
      read: () => [counts.added, counts.removed],
      expected: (ticks) => [Math.ceil(ticks / 2), Math.floor(ticks / 2)],
    }
  },

  'storage behind onSet and onGet, with a computed value'(world, loop) {
    const Health = loop.registerComponent('Health', [])
    observe(world, ecs.onSet(Health), (eid, { value }) => {
      Health[eid] = { value: Math.min(50, value) }
    })
    observe(world, ecs.onGet(Health), (eid) => Health[eid])
    const eid = addEntity(world, set(Health, { value: 0 }))
    const read = () => ecs.getComponent(world, eid, Health).value
    return {
      step: () => ecs.setComponent(world, eid, Health, { value: read() + 1 }),
      read,
      expected: (ticks) => Math.min(50, ticks),
    }
  },
}

function createGame(example: Example) {
  const world = createWorld({ time: undefined })
  const loop = createLoop(world, { capacity: CAPACITY, smoothing: false, onWarning: expect.unreachable })
  const input = createInput(loop, { players: 2, actions: { fire: 'button', run: 'axis' } })
  const { step, read, expected } = example(world, loop)
  loop.addSystem('fixed', (_, { tick }) => void step(tick + 1))
  const check = () => expect(read(), `after ${loop.tick} ticks`).toEqual(expected(loop.tick))
  return { loop, input, check, history: createHistory(loop) }
}

const EXAMPLES = { ...COMPONENTS, ...ENTITIES_AND_QUERIES, ...RELATIONS, ...PREFABS_AND_OBSERVERS }

describe.each(Object.entries(EXAMPLES))('%s', (_, example) => {
  /** Checks a game now and in the next few ticks. */
  function playOn({ loop, check }) {
    for (let i = 0; i < 4; i++) {
      check()
      loop.step()
    }
  }

  test('is restored', () => {
    const game = createGame(example)
    game.loop.step(7)
    const snapshot = game.history.snapshot()
    playOn(game)
    game.loop.step(3)
    game.history.restore(snapshot)
    playOn(game)
  })

  test('is saved', () => {
    const [saved, loaded] = [createGame(example), createGame(example)]
    saved.loop.step(7)
    loaded.loop.step(14)
    loaded.history.load(saved.history.save())
    for (const game of [saved, loaded]) playOn(game)
    expect(loaded.history.hash()).toBe(saved.history.hash())
  })

  test('is whole for a player who joins, and rolls back', () => {
    const room = createRoom({ latency: 40, makeGame: () => createGame(example) })
    const script = (tick) => ({ fire: tick % 7 < 3 })
    room.join({ script })
    room.run(30)
    const late = room.join({ script })
    room.run(50)
    late.check()
    expect([room.leaves, room.disagreements(late), late.session.status]).toEqual([[], [], 'playing'])
    expect([late.hashes.length > 30, late.depths.length > 0]).toEqual([true, true])
  })
})

describe('what the manual shows and history cannot cover is refused with the cure:', () => {
  test('ids with versions', () => {
    const world = createWorld(ecs.createEntityIndex(ecs.withVersioning(8)))
    expect(() => createLoop(world)).toThrow('Use loop.ref')
  })

  test('worlds that share an entity index', () => {
    const index = ecs.createEntityIndex()
    const history = createHistory(createLoop(createWorld(index)))
    addEntity(createWorld(index))
    expect(history.snapshot).toThrow('Give each its own')
  })
})
