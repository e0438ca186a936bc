import { createRandom } from '@tickwise/loop'
import { expect, test } from 'vitest'
import { setup, stateOf, viaJson } from './setup.js'

const make = (options) => createRandom(setup().loop, options)
const draw = (random, count = 4) => Array.from({ length: count }, random.next)

/** Pearson's statistic for outcomes that should all be equally likely. */
function chiSquared(outcomes, next) {
  const counts = new Map()
  for (let i = 0; i < outcomes * 1000; i++) {
    const outcome = next(i)
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1)
  }
  expect(counts.size).toBe(outcomes)
  return [...counts.values()].reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)
}

test('a seed gives its own numbers, now and in later releases', () => {
  const random = make({ seed: 42 })
  const numbers = draw(random)
  expect(numbers.map((number) => number * 2 ** 32)).toMatchInlineSnapshot(`
    [
      3151256830,
      2572257485,
      1563747285,
      3556468671,
    ]
  `)
  random.reseed(42)
  expect(draw(random)).toEqual(numbers)
  for (const other of [{ seed: 43 }, { seed: 42, name: 'loot' }])
    expect(draw(make(other))).not.toEqual(numbers)
})

test('it is sfc32, as worked out in whole numbers', () => {
  const { loop } = setup()
  const random = createRandom(loop)
  let [a, b, c, counter] = stateOf(loop, 'random:random').save().map(BigInt)
  const wrap = (value) => BigInt.asUintN(32, value)
  for (let i = 0; i < 1000; i++) {
    const word = wrap(a + b + counter++)
    ;[a, b, c] = [b ^ (b >> 9n), wrap(c * 9n), wrap(((c << 21n) | (c >> 11n)) + word)]
    expect(random.next() * 2 ** 32).toBe(Number(word))
  }
})

// With 5 degrees of freedom, chance passes 20.5 once in a thousand.
test.each([
  ['int', (random) => random.int(-2, 3)],
  ['int over most of 32 bits', (random) => Math.floor(random.int(0, 3 * 2 ** 30 - 1) / 2 ** 29)],
  ['range', (random) => Math.floor(random.range(10, 16))],
  ['pick', (random) => random.pick('abcdef')],
  ['shuffle', (random) => random.shuffle([1, 2, 3]).join()],
  [
    'the first draw of neighbouring seeds',
    (random, i) => {
      random.reseed(i)
      return random.int(1, 6)
    },
  ],
])('%s is even', (_, outcome) => {
  const random = make()
  expect(chiSquared(6, (i) => outcome(random, i))).toBeLessThan(20.5)
})

test('chance keeps its odds', () => {
  const random = make()
  const share = (odds) => Array.from({ length: 10_000 }).filter(() => random.chance(odds)).length / 10_000
  expect([share(0), share(1)]).toEqual([0, 1])
  expect(Math.abs(share(0.2) - 0.2)).toBeLessThan(0.012)
})

test('a snapshot and a save both bring the numbers back', () => {
  const { loop } = setup()
  const random = createRandom(loop, { seed: 'level 1' })
  const state = stateOf(loop, 'random:random')
  const spare = state.snapshot(undefined)
  draw(random)
  expect(state.snapshot(spare)).toBe(spare)
  const save = viaJson(state.save())
  const numbers = draw(random)
  state.restore(spare)
  expect(draw(random)).toEqual(numbers)
  state.load(save)
  expect(() => state.load([1, 2, 3, 'x'])).toThrow('random must be')
  expect(draw(random)).toEqual(numbers)
})

test('mistakes are named', () => {
  expect(() => make({ seed: NaN })).toThrow('a seed must be')
  expect(() => make().int(3, 2)).toThrow('max must be a whole number from 3')
  expect(() => make().pick([])).toThrow('nothing to pick')
})
