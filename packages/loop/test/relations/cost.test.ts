import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { addComponent, addEntity, createRelation, createWorld } from 'bitecs'
import { expect, test } from 'vitest'

function bytesInUse() {
  globalThis.gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

test('a snapshot of 2,000 pairs, each with a target of its own, holds under 16 bytes a pair', () => {
  const world = createWorld()
  const loop = createLoop(world)
  const OwnedBy = loop.registerRelation('OwnedBy', createRelation({ exclusive: true }))
  const history = createHistory(loop)
  const owners = Array.from({ length: 2000 }, () => addEntity(world))
  const items = owners.map((owner) => addEntity(world, OwnedBy(owner)))
  history.snapshot()

  const before = bytesInUse()
  const snapshots = Array.from({ length: 100 }, (_, i) => {
    addComponent(world, items[i], OwnedBy(owners[i + 1]))
    return history.snapshot()
  })
  const each = (bytesInUse() - before) / snapshots.length
  expect(each).toBeLessThan(16 * items.length)
  history.restore(snapshots[0])
  expect(loop.query([OwnedBy(owners[1])])).toEqual([items[0], items[1]])
})
