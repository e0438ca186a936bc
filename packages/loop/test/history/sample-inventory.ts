// The game that samples/format-2.save and .replay are of. They must keep opening, so neither they nor its names may change.
import { createInput, createTimer, registerResource } from '@tickwise/loop'
import { addComponent, addEntity, addPrefab, createRelation, IsA, withStore } from 'bitecs'
import { setup } from './game.js'

export function createInventory() {
  const game = setup()
  const { world, loop } = game
  const Bag = loop.defineComponent('Bag', { name: 'text', items: 'data', gold: 'u16' })
  const Notes = loop.registerComponent('Notes', { lines: [] })
  const OwnedBy = loop.registerRelation('OwnedBy', createRelation(withStore(() => ({ since: [] }))))
  const Chest = loop.registerPrefab('Chest', addPrefab(world))
  addComponent(world, Chest, Bag)
  Bag.gold[Chest] = 9
  const party = registerResource(loop, 'party', { members: [], leader: null, dropped: 1 })
  const input = createInput(loop, { actions: { open: 'button' } })
  const fuse = createTimer(loop, 'fuse')

  loop.addSystem('fixed', (_, { tick }) => {
    for (const { owner, name } of input.commands()) {
      const chest = addEntity(world, IsA(Chest), OwnedBy(owner))
      OwnedBy(owner).since[chest] = tick
      Bag.name[chest] = name
      Bag.items[chest] = [{ kind: 'key', uses: tick }]
    }
  })
  return { ...game, Bag, Notes, OwnedBy, Chest, party, input, fuse }
}

/** A replay of twenty ticks, and a save from its end. */
export function makeInventorySamples() {
  const { world, loop, history, Notes, party, input, fuse } = createInventory()
  const hero = addEntity(world, Notes)
  Notes.lines[hero] = ['north', 'east']
  party.members.push({ name: 'Ada' })
  party.leader = party.members[0]
  delete party.dropped
  fuse.start(50, hero)
  const recording = history.record({ keyframeEvery: 8 })
  loop.step(5)
  input.send({ owner: hero, name: 'Tür \ud800' })
  loop.step(15)
  return { save: history.save(), replay: recording.save() }
}
