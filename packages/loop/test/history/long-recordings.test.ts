import { createInput, createRandom } from '@tickwise/loop'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyDelta, writeDelta } from '../../src/history/replay/delta.js'
import { createGame, setup } from './game.js'

/** A world of 2048 by 1024 varied tiles, one of which is dug each second. Its snapshots share the rows. */
function createMine({ tileLeft = 0 } = {}) {
  const game = setup()
  const { loop } = game
  const random = createRandom(loop)
  const calls = { inTicks: 0, isStepping: false }
  let rows = Array.from({ length: 1024 }, () => Uint16Array.from({ length: 2048 }, () => random.int(1, 999)))
  let dug = 0
  let isDisposed = false

  function read(from) {
    if (isDisposed) throw new Error('the mine is closed')
    if (calls.isStepping) calls.inTicks++
    const tiles = new Uint16Array(2048 * 1024)
    for (let y = 0; y < 1024; y++) tiles.set(from.rows[y], 2048 * y)
    return { dug: from.dug, tiles }
  }

  loop.registerState('mine', {
    snapshot: () => ({ rows, dug }),
    restore: (snapshot) => ({ rows, dug } = snapshot),
    read,
    save: () => read({ rows, dug }),
    hash: (snapshot = { dug }) => snapshot.dug,
    load(data) {
      rows = rows.map((_, y) => data.tiles.slice(2048 * y, 2048 * (y + 1)))
      dug = data.dug
    },
  })
  loop.onDispose(() => (isDisposed = true))
  loop.addSystem('fixed', (_, { tick }) => {
    if (tick % 60 !== 0) return
    const y = random.int(0, 1023)
    rows = rows.with(y, rows[y].with(random.int(0, 2047), tileLeft))
    dug += 1 + tileLeft
  })
  return { ...game, calls }
}

test('an hour in a large world of varied tiles saves small and verifies, and no tick writes a save', () => {
  const { loop, history, calls } = createMine()
  const recording = history.record()
  calls.isStepping = true
  loop.addSystem('postFixed', (_, { tick }) => tick === 215_999 && recording.stop())
  loop.step(216_000)
  calls.isStepping = false
  const [saveSize, hash] = [history.save().length, history.hash()]
  loop.dispose()
  const bytes = recording.save()
  expect([calls.inTicks, saveSize > 4e6, bytes.length < saveSize + 200_000]).toEqual([0, true, true])

  const viewer = createMine()
  expect([viewer.history.play(bytes).verify().ok, viewer.history.hash()]).toEqual([true, hash])
  const other = createMine({ tileLeft: 1 })
  other.history.play(bytes).seek(3 * 3600)
  viewer.history.play(bytes).seek(3 * 3600)
  expect(other.history.diff(viewer.history.save())).toEqual([])
})

test('every one of many keyframes corrects another build, whichever way it is sought, and after a rewind', () => {
  const game = createGame()
  const recording = game.history.record({ hashEvery: 1, keyframeEvery: 2 })
  const hashes = []
  game.history.afterTick(() => (hashes[game.loop.tick] = game.history.hash()))
  game.play(101)
  const snapshot = game.history.snapshot()
  game.play(100)
  recording.save()
  game.history.restore(snapshot)
  game.play(199, 3)

  const { history, warnings } = createGame({ speed: 4 })
  const playback = history.play(recording.save())
  for (const tick of [300, 2, 130, 128, 258, 256, 102, 100, 200]) {
    playback.seek(tick)
    expect(history.hash()).toBe(hashes[tick])
  }
  expect(warnings).toEqual([expect.stringContaining('differs from its recording at tick 1.')])
})

test('a state that throws costs a recording a hash or a keyframe, and nothing more', () => {
  function create(isBroken) {
    const game = setup()
    const input = createInput(game.loop, { actions: { run: 'axis' } })
    let x = 0
    const save = () => (isBroken(game.loop.tick) ? expect.fail('not now') : x)
    game.loop.registerState('x', {
      snapshot: () => x,
      restore: (to) => (x = to),
      load: (to) => (x = to),
      save,
    })
    game.loop.addSystem('fixed', () => (x += input.value('run')))
    return { ...game, input, position: () => x }
  }
  const game = create((tick) => tick === 10 || tick === 25)
  const recording = game.history.record({ hashEvery: 5, keyframeEvery: 10 })
  game.input.set('run', 1)
  game.loop.step(25)
  const viewer = create(() => false)
  expect([viewer.history.play(recording.save()).verify().ok, viewer.position()]).toEqual([true, 25])
  expect(game.warnings).toEqual([expect.stringContaining('without its hash after 10 ticks (not now)')])
})

test('a delta gives back any bytes, and is short when they have only moved', () => {
  const random = createRandom(setup().loop)
  const edits = fc.array(fc.tuple(fc.nat(3000), fc.nat(200), fc.nat(3000), fc.nat(200), fc.boolean()), {
    maxLength: 5,
  })
  const property = fc.property(fc.nat(3000), fc.constantFrom(0, 1, 255), edits, (size, highest, list) => {
    const bytes = (length) => Array.from({ length }, () => random.int(0, highest))
    const base = bytes(size)
    const target = [...base]
    for (const [at, removed, from, added, isNew] of list) {
      target.splice(at, removed, ...(isNew ? bytes(added) : base.slice(from, from + added)))
    }
    const delta = writeDelta(Uint8Array.from(base), Uint8Array.from(target))
    expect([...applyDelta(Uint8Array.from(base), delta, expect.fail)]).toEqual(target)
    if (highest === 255) expect(delta.length).toBeLessThan(40 + 400 * list.length)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a delta cannot copy more than its base has, or from outside it', () => {
  const apply = (delta) => () => applyDelta(new Uint8Array(100), Uint8Array.from(delta), expect.fail)
  expect(apply([0, 100, 0, 0])()).toHaveLength(100)
  expect(apply([0, 100, 0, 0, 1, 0, 0])).toThrow('1 where 0 is the most')
  expect(apply([0, 50, 51, 0])).toThrow('51 where 50 is the most')
  expect(apply([9, 1])).toThrow('ends too soon')
})
