import { createLoop } from '@tickwise/loop'
import * as ecs from 'bitecs'
import { addComponent, addEntity, createWorld, Not, Or, observe, onAdd, onRemove, query } from 'bitecs'
import { expect, test } from 'vitest'

const boom = () => {
  throw new Error('boom')
}

/** The same edits, with observers that throw or that do not. Returns all that can be seen after each. */
function play(seed, throws) {
  const random = (below) => {
    seed = (seed * 48271) % 0x7fffffff
    return seed % below
  }
  const world = createWorld()
  const [A, B, C] = [{ id: 'A' }, { id: 'B' }, { id: 'C' }]
  const termLists = [[A], [A, B], [B, Not(C)], [Or(A, C)], [C], [A, B, C], [A, Not(B)]]
  let heard = []
  function listen(terms, index) {
    for (const [kind, hook] of Object.entries({ onAdd, onRemove })) {
      observe(world, hook(...terms), (eid) => {
        heard.push(`${kind} ${index} ${eid}`)
        if (throws) boom()
      })
    }
  }
  // Observers from before the loop and from after it.
  termLists.slice(0, 2).forEach(listen)
  const loop = createLoop(world)
  termLists.slice(2).forEach((terms, index) => void listen(terms, index + 2))

  return Array.from({ length: 300 }, () => {
    while (ecs.getAllEntities(world).length < 4) addEntity(world)
    const eid = ecs.getAllEntities(world)[random(4)]
    const edit = [addComponent, addComponent, addComponent, ecs.removeComponent, ecs.removeEntity][random(5)]
    const component = [A, B, C][random(3)]
    heard = []
    let didThrow = false
    try {
      edit(world, eid, component)
    } catch {
      didThrow = true
    }
    expect(didThrow).toBe(throws && heard.length > 0)
    return {
      heard,
      components: ecs.getAllEntities(world).map((each) => ecs.getEntityComponents(world, each)),
      queries: termLists.map((terms) => [[...query(world, terms)].sort(), loop.query(terms)]),
    }
  })
}

test.each([1, 2, 3])('observers that throw leave the world as those that do not (seed %i)', (seed) => {
  expect(play(seed, true)).toEqual(play(seed, false))
})

test('the other observers of the same terms are called, and the first error is the one thrown', () => {
  const world = createWorld()
  const Tag = createLoop(world).defineComponent('Tag')
  const heard = []
  observe(world, onAdd(Tag), boom)
  observe(world, onAdd(Tag), (eid) => {
    heard.push(eid)
    throw new Error('later')
  })
  const eid = addEntity(world)
  expect(() => addComponent(world, eid, Tag)).toThrow('boom')
  expect(heard).toEqual([eid])
})

test('an observer that takes a component off again and throws does not cost the entity its life', () => {
  const world = createWorld()
  const Tag = createLoop(world).defineComponent('Tag')
  observe(world, onAdd(Tag), (eid) => ecs.removeComponent(world, eid, Tag))
  observe(world, onRemove(Tag), boom)
  const eid = addEntity(world)
  expect(() => addComponent(world, eid, Tag)).toThrow('boom')
  expect([ecs.entityExists(world, eid), ecs.getEntityComponents(world, eid)]).toEqual([true, []])
})

test('an addEntity that throws leaves no entity', () => {
  const world = createWorld()
  observe(world, onAdd(Not(createLoop(world).defineComponent('Tag'))), boom)
  expect(() => addEntity(world)).toThrow('boom')
  expect(ecs.getAllEntities(world)).toEqual([])
})
