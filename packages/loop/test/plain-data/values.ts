import { inspect } from 'node:util'
import fc from 'fast-check'

/** Every detail of a value as text, by Node's own account: key order, holes, -0, prototypes and types of array. */
export const spell = (value) =>
  inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity })

/** Lists nested this deep, around a number. */
export const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)])

export const put = (owner, key, value) =>
  Object.defineProperty(owner, key, { value, writable: true, enumerable: true, configurable: true })

const NUMBER_ARRAYS = [
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
]

const elements = fc
  .array(fc.tuple(fc.constantFrom(0, -0, 1, 257, -1, 0.1, NaN), fc.nat(6)), { maxLength: 3 })
  .map((runs) => runs.flatMap(([value, count]) => Array(count).fill(value)))

const typedArray = fc.oneof(
  fc.tuple(fc.constantFrom(...NUMBER_ARRAYS), elements).map(([Type, list]) => Type.from(list)),
  fc
    .tuple(fc.constantFrom(...NUMBER_ARRAYS), elements)
    .map(([Type, list]) => Type.from([9, ...list]).subarray(1)),
  elements.map((list) => Buffer.from(list)),
  elements.map((list) => BigInt64Array.from(list, (value) => BigInt(value | 0) << 40n)),
)

const leaf = fc.oneof(
  fc.constantFrom(null, undefined, true, false, 0, -0, NaN, Infinity, 2 ** 53, -(2 ** 53) + 1, 5e-324),
  fc.constantFrom('', '__proto__', '\ud800', 'a\udc00', '\0', '😀'),
  fc.double(),
  fc.integer(),
  fc.string({ unit: 'binary', maxLength: 4 }),
  typedArray,
)

const key = fc.constantFrom(
  'a',
  'b',
  '',
  '0',
  '7',
  '__proto__',
  'constructor',
  'toString',
  'toJSON',
  'length',
  '\ud800',
)
const HOLE = Symbol('hole')

function listOf(items) {
  const list = Array(items.length)
  for (const [i, item] of items.entries()) if (item !== HOLE) list[i] = item
  return list
}

function recordOf([entries, isBare]) {
  const record = isBare ? Object.create(null) : {}
  for (const [name, value] of entries) put(record, name, value)
  return record
}

function valueOfDepth(depth) {
  if (depth === 0) return leaf
  const inner = valueOfDepth(depth - 1)
  return fc.oneof(
    leaf,
    fc.array(fc.oneof({ arbitrary: inner, weight: 5 }, fc.constant(HOLE)), { maxLength: 3 }).map(listOf),
    fc.tuple(fc.array(fc.tuple(key, inner), { maxLength: 3 }), fc.boolean()).map(recordOf),
  )
}

export const plainValue = valueOfDepth(3)

/** Every array or object in a value, with the keys that lead to it. */
export function containersIn(value, path = []) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return []
  return [
    { owner: value, path },
    ...Object.keys(value).flatMap((name) => containersIn(value[name], [...path, name])),
  ]
}

function detached() {
  const array = new Uint8Array(4)
  structuredClone(array, { transfer: [array.buffer] })
  return array
}

function inheriting() {
  const players = {}
  Reflect.set(players, '__proto__', { score: 1 })
  return players
}

/** What is not plain data: a name, a function that makes one, the rest of the path to the fault, and the cause. */
export const NOT_PLAIN = [
  ['a function', () => () => 1, '', 'an instance of Function'],
  ['a symbol', () => Symbol('s'), '', 'Symbol(s)'],
  ['a bigint', () => 5n, '', '5n'],
  ['a map', () => new Map(), '', 'an instance of Map'],
  ['a date', () => new Date(0), '', 'an instance of Date'],
  ['a boxed number', () => Object(1), '', 'an instance of Number'],
  ['an instance of a class', () => new (class Hero {})(), '', 'an instance of Hero'],
  ['a subclass of Array', () => new (class Route extends Array {})(), '', 'an instance of Route'],
  ['a subclass of a typed array', () => new (class Fog extends Uint8Array {})(1), '', 'an instance of Fog'],
  ['an ArrayBuffer', () => new ArrayBuffer(1), '', 'an instance of ArrayBuffer'],
  ['a DataView', () => new DataView(new ArrayBuffer(1)), '', 'an instance of DataView'],
  ['a transferred array', detached, '', 'a typed array whose buffer has been transferred'],
  ['an assignment to __proto__', inheriting, '', 'an object with another for its prototype'],
  ['a getter', () => Object.defineProperty({}, 'hp', { get: () => 1, enumerable: true }), '.hp', 'a getter'],
  [
    'a setter',
    () => Object.defineProperty({}, 'hp', { set() {}, enumerable: true }),
    '.hp',
    'a getter or a setter',
  ],
  [
    'a hidden property',
    () => Object.defineProperty({}, 'hp', { value: 1 }),
    '.hp',
    'a property that is not enumerable',
  ],
  ['a symbol for a key', () => ({ [Symbol('s')]: 1 }), '.Symbol(s)', 'a property whose key is a symbol'],
  ['a negative index', () => put([1], -1, 2), '.-1', 'a named property of an array'],
]
