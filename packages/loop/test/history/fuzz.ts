import { expect } from 'vitest'
import { readFile, writeFile } from '../../src/history/file/container.js'

const ODD_VALUES = [
  null,
  true,
  -1,
  0,
  1,
  0.5,
  2 ** 24,
  2 ** 40,
  NaN,
  Infinity,
  '',
  'constructor',
  [],
  [[]],
  [null],
  Array(1),
  Array(12),
  {},
]

/** Every container and key in some plain data. */
const placesIn = (data) =>
  Object.keys(data).flatMap((key) => [
    [data, key],
    ...(data[key] && typeof data[key] === 'object' ? placesIn(data[key]) : []),
  ])

/** A well-formed file in which one value has been swapped for an odd one, or taken out. */
export function withOddValue(kind, bytes, random) {
  const content = readFile(kind, bytes)
  // Typed arrays have most of the places, and would crowd out the rest.
  const places = placesIn(content).filter(([owner, key]) => !ArrayBuffer.isView(owner) || key < 3)
  const [owner, key] = random.pick(places)
  const others = [undefined, new Float32Array(2), new BigInt64Array(2), { toString: 1, length: 2 ** 30 }]
  owner[key] = random.pick(ArrayBuffer.isView(owner) ? ODD_VALUES : [...ODD_VALUES, ...others])
  return writeFile(kind, content)
}

/** Opens a file, which has to work or else be refused with a cause and change nothing. Returns whether it opened. */
export function opensOrChangesNothing(history, open) {
  const before = history.hash()
  try {
    open()
    return true
  } catch (error) {
    expect(error.message).toMatch(/^Tickwise: /)
    expect(history.hash()).toBe(before)
    return false
  }
}
