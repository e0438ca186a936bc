import { box } from '@tickwise/physics-systems'
import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createCharacterScene } from './character-scene.js'

test('no event, contact or character takes a new body for the removed one whose id it has', () => {
  const { world, loop, physics, Character, spawn, block, body } = createCharacterScene()
  const platform = block(-5, 0, 10, 1, { type: 'kinematic' })
  const hero = spawn(0, 0)
  const crate = body({ x: 3, y: -0.5, shape: box(1, 1) })
  hero.run(0, 10)
  expect([loop.resolve(Character.ground[hero.eid]), physics.contactsOf(crate)[0].eid]).toEqual([
    platform,
    platform,
  ])

  removeEntity(world, platform)
  expect(body({ type: 'kinematic', x: 50, velocity: { x: 30 }, shape: box(1, 1) })).toBe(platform)
  expect([loop.resolve(Character.ground[hero.eid]), physics.contactsOf(crate)]).toEqual([0, []])
  loop.step()
  expect([hero.x, hero.grounded]).toEqual([0, false])
  expect(Array.from(physics.events.contactEnd, ({ a, b }) => [a, b])).toEqual([[0, crate]])
})
