import { crc32 } from 'node:zlib'
import { createRandom } from '@tickwise/loop'
import { fileKind } from '@tickwise/loop/history'
import { query } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readFile, writeFile } from '../../src/history/file/container.js'
import { opensOrChangesNothing, withOddValue } from './fuzz.js'
import { createGame, setup } from './game.js'

/** Puts a header on a body, as the manual describes it. */
function wrap(kind, body, format = 2) {
  const content = Uint8Array.from(body)
  const header = Buffer.from(Uint32Array.of(format, content.length, crc32(content)).buffer)
  return Buffer.concat([Buffer.from(kind === 'save' ? 'TICKWISESAVE' : 'TICKWISEPLAY'), header, content])
}

const newText = (text) => [7, text.length, ...Buffer.from(text)]

test('values are written as the manual describes', () => {
  const content = { a: [null, true, 300, -2, 0.5, 'a'], b: Uint16Array.of(7, 1, 1, 1, 1) }
  const list = [9, 6, 0, 2, 3, 172, 2, 4, 2, 5, 0, 0, 0, 63, 8, 0]
  const body = [10, 2, ...newText('a'), ...list, ...newText('b'), 18, 5, 2, 7, 0, 9, 1, 0]
  expect([...writeFile('save', content)]).toEqual([...wrap('save', body)])
})

test('undefined, holes and objects with no prototype are written as the manual describes', () => {
  const content = Object.assign(Array(3), { 0: undefined, 2: Object.create(null) })
  expect([...writeFile('save', content)]).toEqual([...wrap('save', [9, 3, 11, 12, 13, 0])])
})

test('a body of any length has the checksum that zlib gives', () => {
  for (let length = 0; length < 40; length++) {
    const bytes = writeFile(
      'save',
      Uint8Array.from({ length }, (_, i) => 251 * i + length),
    )
    expect([...bytes]).toEqual([...wrap('save', bytes.subarray(24))])
  }
})

test('any plain data comes back from a file exactly', () => {
  const runs = fc.array(fc.tuple(fc.constantFrom(0, -0, 1, 257, -1, 0.1, NaN), fc.nat(40)))
  const Type = fc.constantFrom(
    Uint8Array,
    Int8Array,
    Uint16Array,
    Int16Array,
    Uint32Array,
    Int32Array,
    Float32Array,
    Float64Array,
  )
  const typed = fc
    .tuple(Type, runs)
    .map(([Type, list]) => Type.from(list.flatMap(([value, n]) => Array(n).fill(value))))
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('\ud800'))
  const values = [fc.double(), fc.float(), fc.maxSafeInteger(), fc.boolean(), fc.constant(null), text, typed]
  const data = fc.anything({ values, key: fc.constantFrom('a', 'é', 'constructor', '') })
  const property = fc.property(
    data,
    (value) => void expect(readFile('save', writeFile('save', value))).toEqual(value),
  )
  fc.assert(property, { seed: 1, numRuns: 300 })
})

describe.each([
  ['save', 'load'],
  ['replay', 'play'],
])('a bad %s', (kind, method) => {
  const source = createGame()
  // So that the replay has the order of a query in it.
  query(source.world, [source.Shot])
  source.play(90)
  const recording = source.history.record({ hashEvery: 10, keyframeEvery: 20 })
  source.play(45)
  const files = { save: source.history.save(), replay: recording.save() }
  const good = files[kind]
  const { history, loop, play } = createGame()
  play(30, 1)

  const run128MiB = [16, 128, 128, 128, 64, 129, 128, 128, 128, 1, 7]
  const huge = [255, 255, 255, 255, 255, 15]
  test.each([
    ['is foreign', Buffer.from('<!doctype html><title>404 Not Found</title>'), `not a Tickwise ${kind}`],
    ['is of the other kind', files[kind === 'save' ? 'replay' : 'save'], `not a ${kind}. Open it with`],
    ['is not bytes', good.buffer, 'must be a Uint8Array'],
    ['is empty', new Uint8Array(0), 'truncated'],
    ['is cut short', good.slice(0, -1), `truncated: it has ${good.length - 1} bytes of ${good.length}`],
    ['has a tail', Uint8Array.of(...good, 0), 'and says that it has'],
    ['has a flipped bit', good.with(99, good[99] ^ 1), 'checksum does not match'],
    ['is newer', wrap(kind, good.subarray(24), 3), "format 3, newer than this release's 2"],
    ['claims a huge list', wrap(kind, [9, ...huge]), 'more than it has bytes'],
    ['claims huge text', wrap(kind, [7, ...huge]), 'more than it has bytes'],
    ['claims a huge array', wrap(kind, [23, ...huge]), 'bytes of arrays, and the limit is'],
    ['claims an array that it does not hold', wrap(kind, [16, 255, 255, 255, 127, 3, 1]), 'ends too soon'],
    ['has a run longer than its array', wrap(kind, [16, 2, 7, 1]), 'parts of an array do not add up'],
    [
      'has runs of over 256 MiB',
      wrap(kind, [9, 3, ...run128MiB, ...run128MiB, 16, 1, 2, 0]),
      'the limit is 268435456',
    ],
    ['nests without end', wrap(kind, Array(50_000).fill([9, 1]).flat()), 'over 64 deep'],
  ])('that %s is refused with the cause', (_, bytes, cause) => {
    const before = history.hash()
    expect(() => history[method](bytes)).toThrow(cause)
    expect(history.hash()).toBe(before)
  })

  test('is refused wherever it is cut', () => {
    for (let size = 0; size < good.length; size += 3)
      expect(() => history[method](good.slice(0, size))).toThrow('truncated')
  })

  const withOddByte = (_, bytes, random) =>
    wrap(
      kind,
      bytes.with(random.int(24, bytes.length - 1), random.int(0, random.pick([24, 255]))).subarray(24),
    )

  /** A replay's start is a file within the file, with a checksum of its own. */
  function withOddStart(_, bytes, random) {
    const replay = readFile('replay', bytes)
    return writeFile('replay', { ...replay, start: withOddValue('save', replay.start, random) })
  }

  /** A wrong hash makes the replay turn to its keyframes. */
  function withOddKeyframe(_, bytes, random) {
    const replay = readFile('replay', bytes)
    const keyframe = random.pick(replay.keyframes)
    keyframe.delta[random.int(0, keyframe.delta.length - 1)] = random.int(0, 255)
    replay.hashes[0] = 'wrong'
    return withOddValue('replay', writeFile('replay', replay), random)
  }

  const damages = [withOddByte, withOddValue, ...(kind === 'replay' ? [withOddStart, withOddKeyframe] : [])]
  test.each(damages)('made by %o opens and runs, or changes nothing', (damage) => {
    const random = createRandom(setup().loop, { seed: kind })
    let opened = 0
    for (let round = 0; round < 500; round++) {
      const bytes = damage(kind, good, random)
      let player = null
      if (!opensOrChangesNothing(history, () => (player = history[method](bytes)))) continue
      opened++
      // The game's own systems may trip over an odd event or command, and the loop then names them.
      try {
        if (player) player.verify()
        else loop.step(3)
      } catch (error) {
        expect(error.message).toMatch(/^Tickwise: system "(score|steer)"/)
      }
    }
    expect(opened).toBeGreaterThan(10)
    expect(opened).toBeLessThan(490)
  })
})

test.each([
  ['replay', { hz: new Float64Array(2 ** 24 + 1) }, '16777217 ticks, and the limit is 16777216'],
  ['save', { free: new Uint32Array(2 ** 24) }, 'more free ids than ids'],
  ['save', { generations: new Uint32Array(2 ** 24) }, 'beyond the capacity of 1024'],
  [
    'save',
    { stale: { Ship: { entities: [2], fields: {} } } },
    'stale Ship is on entity 2, which does not exist',
  ],
])('a small %s that claims too much is refused by its limit (%#)', (kind, claim, cause) => {
  const { history } = createGame()
  const good = kind === 'save' ? history.save() : history.record().save()
  const bytes = writeFile(kind, { ...readFile(kind, good), ...claim })
  expect(bytes.length).toBeLessThan(1000)
  expect(() => history[kind === 'save' ? 'load' : 'play'](bytes)).toThrow(cause)
})

test('names in a save cannot reach prototypes', () => {
  const { history, Ship, warnings } = createGame()
  const save = readFile('save', history.save())
  save.components.constructor = { entities: [1], fields: { prototype: [1] } }
  save.components.Ship.fields.toString = save.components.Ship.fields.constructor = [1]
  save.states.valueOf = { polluted: true }
  history.load(writeFile('save', save))
  expect([Object.keys(Ship), Object.keys(Object), Object.keys(Object.prototype)]).toEqual([
    ['x', 'score'],
    [],
    [],
  ])
  expect(warnings[0]).toContain('dropped valueOf, Ship.constructor, Ship.toString, constructor')
})

test('fileKind tells saves, replays and other files apart', () => {
  const { history } = setup()
  const files = [history.save(), history.record().save(), Uint8Array.of(1)]
  expect(files.map(fileKind)).toEqual(['save', 'replay', undefined])
})
