import { readFileSync } from 'node:fs'
import { getRelationTargets, IsA } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createInventory, makeInventorySamples } from './sample-inventory.js'

const read = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url))

function expectEnding({ world, loop, Bag, Notes, OwnedBy, Chest, party, fuse }) {
  const [hero, chest] = [2, 3]
  expect([loop.tick, fuse.remaining(hero), Notes.lines[hero]]).toEqual([20, 30, ['north', 'east']])
  expect([Bag.name[chest], Bag.items[chest], Bag.gold[chest]]).toEqual([
    'Tür \ud800',
    [{ kind: 'key', uses: 5 }],
    9,
  ])
  expect([OwnedBy, IsA].map((relation) => getRelationTargets(world, chest, relation))).toEqual([
    [hero],
    [Chest],
  ])
  expect(OwnedBy(hero).since[chest]).toBe(5)
  expect(party).toStrictEqual({ members: [{ name: 'Ada' }], leader: { name: 'Ada' } })
  expect(party.leader).toBe(party.members[0])
}

describe.each([
  ['format 2', () => ({ save: read('format-2.save'), replay: read('format-2.replay') })],
  ['this build', makeInventorySamples],
])('text, data, relations and prefabs in the samples of %s', (_, getSamples) => {
  test('load from the save', () => {
    const game = createInventory()
    game.history.load(getSamples().save)
    expectEnding(game)
    expect(game.warnings).toEqual([])
  })

  test('come about again in the replay', () => {
    const game = createInventory()
    expect(game.history.play(getSamples().replay).verify().ok).toBe(true)
    expectEnding(game)
  })
})
