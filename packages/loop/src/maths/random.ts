import { checkCounts, checkInteger, checkOptions, fail, refuse } from '../checks.js'
import { stateName } from '../internals.js'
import type { Loop } from '../loop.js'

/** The options of `createRandom`. */
export interface RandomOptions {
  /** Any number or text. Default: 0. */
  seed?: number | string
  /**
   * Each generator of a loop needs its own. It is mixed into the seed, and history knows the generator as
   * `random:<name>`. Default: 'random'.
   */
  name?: string
}

/** A seeded generator whose state is part of the simulation. Draw from it in ticks and in set-up, never in a frame. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  next(): number
  /** A number from `min` up to `max`. */
  range(min: number, max: number): number
  /** A whole number from `min` to `max`, both included and all equally likely. At most 2³² choices. */
  int(min: number, max: number): number
  /** True with the given probability, from 0 to 1. */
  chance(probability: number): boolean
  /** One of the items. */
  pick<T>(items: ArrayLike<T>): T
  /** Puts the items in a random order, in place, and returns them. */
  shuffle<T>(items: T[]): T[]
  /** Starts again from a seed. */
  reseed(seed: number | string): void
}

const RANGE = 0x100000000
/** Rounds after which similar seeds give unrelated numbers. */
const WARM_UP = 16

/** Makes a generator: sfc32, from Chris Doty-Humphrey's PractRand. */
export function createRandom(loop: Loop, options: RandomOptions = {}): Random {
  checkOptions('createRandom', options, ['seed', 'name'])
  const { seed = 0, name = 'random' } = options
  const fullName = stateName('createRandom', loop, 'random', name)
  const state = new Uint32Array(4)

  function nextWord(): number {
    const b = state[1]
    const c = state[2]
    const word = (state[0] + b + state[3]++) >>> 0
    state[0] = b ^ (b >>> 9)
    state[1] = c + (c << 3)
    state[2] = ((c << 21) | (c >>> 11)) + word
    return word
  }

  function reseed(value: number | string) {
    if (typeof value !== 'string' && !Number.isFinite(value))
      refuse('a seed', 'a finite number or text', value)
    state.fill(0)
    for (const character of `${name}:${value}`) {
      state[1] ^= character.codePointAt(0) as number
      for (let round = 0; round < WARM_UP; round++) nextWord()
    }
  }

  const next = () => nextWord() / RANGE

  function int(min: number, max: number): number {
    checkInteger('random.int: min', min, Number.MIN_SAFE_INTEGER)
    const count = checkInteger('random.int: max', max, min, min + RANGE - 1) - min + 1
    // Words from the last, incomplete round of `count` would favour the low results.
    const limit = RANGE - (RANGE % count)
    let word = nextWord()
    while (word >= limit) word = nextWord()
    return min + (word % count)
  }

  reseed(seed)
  loop.registerState<Uint32Array>(fullName, {
    snapshot(reuse = new Uint32Array(4)) {
      reuse.set(state)
      return reuse
    },
    restore: (snapshot) => state.set(snapshot),
    save: () => [...state],
    read: (snapshot) => [...snapshot],
    load: (data) => state.set(checkCounts(fullName, data, (length) => length === 4)),
  })

  return {
    next,
    int,
    reseed,
    range(min, max) {
      if (!Number.isFinite(min)) refuse('random.range: min', 'a finite number', min)
      if (!Number.isFinite(max)) refuse('random.range: max', 'a finite number', max)
      return min + (max - min) * next()
    },
    chance(probability) {
      if (!(probability >= 0 && probability <= 1)) {
        refuse('random.chance: the probability', 'a number from 0 to 1', probability)
      }
      return next() < probability
    },
    pick: (items) => (items.length ? items[int(0, items.length - 1)] : fail('there is nothing to pick from')),
    shuffle(items) {
      for (let i = items.length - 1; i > 0; i--) {
        const other = int(0, i)
        const item = items[i]
        items[i] = items[other]
        items[other] = item
      }
      return items
    },
  }
}
