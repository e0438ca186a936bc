// The one rule for plain data. Whatever copies, hashes or writes a value trusts that it has passed this check.

import { fail, refuse } from '../checks.js'
import { isRecord, type PlainData } from './plain-data.js'
import { arrayTypeOf } from './typed-arrays.js'

export interface Limits {
  /** The most arrays and objects that lie one inside another, counting the value itself. */
  depth: number
  /** The most bytes in a copy, roughly. What is in two places counts twice, as a copy has it twice. */
  size: number
}

/** For a command, an event or a resource. */
export const VALUE_LIMITS: Limits = { depth: 64, size: 2 ** 28 }
/** For what a state saves, which may be such values in lists and objects of its own. */
const STATE_LIMITS: Limits = { depth: 72, size: 2 ** 29 }
/** For a whole file or packet, so that wrapping a value that was accepted never gets it refused. */
export const FILE_LIMITS: Limits = { depth: 96, size: 2 ** 32 }

// What counts towards the size, in bytes. A typed array also counts its own.
const ITEM_SIZE = 8
const CHARACTER_SIZE = 2
const CONTAINER_SIZE = 32
/** A part of this size is measured only once, or 40 levels that each hold the next twice would take hours. */
const REMEMBERED_SIZE = 65_536
/** The most keys of a path that an error shows, and the most characters of each. */
const SHOWN_KEYS = 12
const SHOWN_CHARACTERS = 40

/** Why a value is refused. It gathers the way to the fault as it is handed up, so a sound value costs no path. */
class Fault {
  readonly keys: (string | number)[] = []
  readonly containers: object[] = []

  constructor(
    readonly kind: 'type' | 'property' | 'depth' | 'size',
    /** The value of a wrong type, or the description of a property. */
    readonly culprit?: unknown,
  ) {}

  within(container: object, key: string | number): this {
    this.containers.unshift(container)
    this.keys.unshift(key)
    return this
  }
}

// The state of the check under way. A check runs none of the game's code, so they never nest.
let limits = VALUE_LIMITS
let size = 0
let remembered: Map<object, { size: number; depth: number }> | undefined

/**
 * Refuses a value that is not plain data, and names the path to the fault. Returns its size. `name` says what the value
 * is, such as `resource "game"`.
 */
export function checkPlain(name: string, value: unknown, within = VALUE_LIMITS): number {
  limits = within
  size = 0
  try {
    const fault = faultIn(value, 0)
    return fault ? report(name, fault) : size
  } finally {
    remembered = undefined
  }
}

/** Refuses what the state of this name gave for a save or a hash, unless it is plain data. */
export function checkSaved(name: string, data: unknown): PlainData {
  checkPlain(`state "${name}"`, data, STATE_LIMITS)
  return data as PlainData
}

function grow(bytes: number): Fault | undefined {
  size += bytes
  return size > limits.size ? new Fault('size') : undefined
}

/** `depth` counts the containers around the value. */
function faultIn(value: unknown, depth: number): Fault | undefined {
  if (typeof value === 'number' || typeof value === 'boolean' || value === null || value === undefined) return
  if (typeof value === 'string') return grow(CHARACTER_SIZE * value.length)
  if (typeof value !== 'object') return new Fault('type', value)
  if (ArrayBuffer.isView(value)) {
    return arrayTypeOf(value) < 0 ? new Fault('type', value) : grow(CONTAINER_SIZE + value.byteLength)
  }
  if (depth === limits.depth) return new Fault('depth')

  const known = remembered?.get(value)
  if (known && depth <= known.depth) return grow(known.size)
  const before = size
  const fault = Array.isArray(value) ? faultInList(value, depth) : faultInRecord(value, depth)
  if (!fault && depth > 0 && size - before >= REMEMBERED_SIZE) {
    remembered ??= new Map()
    remembered.set(value, { size: size - before, depth })
  }
  return fault
}

function faultInList(list: unknown[], depth: number): Fault | undefined {
  if (Object.getPrototypeOf(list) !== Array.prototype) return new Fault('type', list)
  // Holes count too, so a vast sparse array is refused before it is walked.
  const tooLarge = grow(CONTAINER_SIZE + ITEM_SIZE * list.length)
  if (tooLarge) return tooLarge
  let count = 0
  for (let i = 0; i < list.length; i++) {
    const item = list[i]
    if (item !== undefined || i in list) count++
    const fault = typeof item === 'number' ? undefined : faultIn(item, depth + 1)
    if (fault) return fault.within(list, i)
  }
  if (Object.values(list).length === count) return undefined
  return new Fault('property', 'a named property of an array').within(list, Object.keys(list)[count])
}

/** Unlike a property's descriptor, this tells a getter without allocating. */
const { __lookupGetter__: getterOf, __lookupSetter__: setterOf } = Object.prototype as unknown as Record<
  string,
  (key: string) => unknown
>

function faultInRecord(record: object, depth: number): Fault | undefined {
  if (!isRecord(record)) return new Fault('type', record)
  const isEnumerable = Object.prototype.propertyIsEnumerable
  let count = 0
  for (const key in record) {
    if (!Object.hasOwn(record, key)) continue
    count++
    const fault =
      getterOf.call(record, key) || (record[key] === undefined && setterOf.call(record, key))
        ? new Fault('property', 'a getter or a setter')
        : (grow(ITEM_SIZE + CHARACTER_SIZE * key.length) ?? faultIn(record[key], depth + 1))
    if (fault) return fault.within(record, key)
  }
  const names = Object.getOwnPropertyNames(record)
  if (names.length > count) {
    const hidden = names.find((key) => !isEnumerable.call(record, key)) as string
    return new Fault('property', 'a property that is not enumerable').within(record, hidden)
  }
  // Libraries mark objects with symbols that are not enumerable, as bitECS does a world. Those are not the game's data.
  for (const symbol of Object.getOwnPropertySymbols(record)) {
    if (!isEnumerable.call(record, symbol)) continue
    return new Fault('property', 'a property whose key is a symbol').within(record, String(symbol))
  }
  return grow(CONTAINER_SIZE)
}

function show(keys: readonly (string | number)[]): string {
  const shown = keys.slice(0, SHOWN_KEYS).map((key) => String(key).slice(0, SHOWN_CHARACTERS))
  return `"${shown.join('.')}${keys.length > SHOWN_KEYS ? '...' : ''}"`
}

function report(name: string, { kind, culprit, keys, containers }: Fault): never {
  const subject = keys.length > 0 ? `${show(keys)} in ${name}` : name
  if (kind === 'property') fail(`${subject} must be plain data, not ${culprit}`)
  if (kind === 'type') {
    if (typeof culprit === 'bigint') fail(`${subject} must be plain data, not the bigint ${culprit}n`)
    if (inheritsFromData(culprit)) {
      fail(
        `${subject} must be plain data, not an object with another for its prototype, as assigning to the key ` +
          '__proto__ leaves it. Make a dictionary with Object.create(null)',
      )
    }
    refuse(subject, 'plain data', culprit)
  }
  const repeat = containers.findIndex((container, i) => containers.indexOf(container) < i)
  if (repeat > 0) fail(`${name} holds a cycle at ${show(keys.slice(0, repeat))}`)
  if (kind === 'depth') fail(`${name} is over ${limits.depth} deep at ${show(keys)}`)
  return fail(
    `${subject} takes it past the limit of ${limits.size / 2 ** 20} MiB. The holes of an array count, and so does each ` +
      'place that an object is in',
  )
}

/** Whether an object's prototype is some other object, and not that of a class. */
function inheritsFromData(value: unknown): boolean {
  const prototype = typeof value === 'object' && Object.getPrototypeOf(value)
  return prototype && !Object.hasOwn(prototype, 'constructor')
}
