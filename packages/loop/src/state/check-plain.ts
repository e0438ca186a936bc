// The one rule for plain data. Whatever copies, hashes or writes a value trusts that it has passed this check.

import { Fault, report } from './fault.js'
import { isRecord, type PlainData } from './plain-data.js'
import { arrayTypeOf, isDetached, type TypedArray } from './typed-arrays.js'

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

/** What a check found in a value that passed. */
export interface Contents {
  /** In bytes, as `Limits` counts them. */
  readonly size: number
  /** Undefined if it has none. */
  readonly typedArrays: readonly TypedArray[] | undefined
}

/** Refuses what is not plain data, naming the path to the fault. `name` says what it is, such as `resource "game"`. */
export function checkPlain(name: string, value: unknown, limits = VALUE_LIMITS): Contents {
  const check = new Check(limits)
  const fault = check.faultIn(value, 0)
  return fault ? report(name, fault) : check
}

/** Refuses what the state of this name saves, or is given to load, unless it is plain data. */
export function checkSaved(name: string, data: unknown): PlainData {
  checkPlain(`state "${name}"`, data, STATE_LIMITS)
  return data as PlainData
}

/** One walk through a value. Each `depth` counts the containers around the part that is looked at. */
class Check implements Contents {
  size = 0
  typedArrays: TypedArray[] | undefined
  #remembered: Map<object, { size: number; depth: number }> | undefined

  constructor(readonly limits: Limits) {}

  faultIn(value: unknown, depth: number): Fault | undefined {
    if (typeof value === 'number' || typeof value === 'boolean' || value === null || value === undefined)
      return
    if (typeof value === 'string') return this.#grow(CHARACTER_SIZE * value.length)
    if (typeof value !== 'object') return Fault.ofType(value)
    if (ArrayBuffer.isView(value)) return this.#faultInView(value)
    if (depth === this.limits.depth) return new Fault({ kind: 'depth', limit: depth })

    const known = this.#remembered?.get(value)
    if (known && depth <= known.depth) return this.#grow(known.size)
    const before = this.size
    const fault = Array.isArray(value) ? this.#faultInList(value, depth) : this.#faultInRecord(value, depth)
    if (!fault && depth > 0 && this.size - before >= REMEMBERED_SIZE) {
      this.#remembered ??= new Map()
      this.#remembered.set(value, { size: this.size - before, depth })
    }
    return fault
  }

  #grow(bytes: number): Fault | undefined {
    this.size += bytes
    return this.size > this.limits.size ? new Fault({ kind: 'size', limit: this.limits.size }) : undefined
  }

  #faultInView(view: ArrayBufferView): Fault | undefined {
    if (arrayTypeOf(view) < 0) return Fault.ofType(view)
    const array = view as TypedArray
    if (isDetached(array)) return Fault.of('a typed array whose buffer has been transferred or has shrunk')
    this.typedArrays ??= []
    this.typedArrays.push(array)
    return this.#grow(CONTAINER_SIZE + array.byteLength)
  }

  #faultInList(list: unknown[], depth: number): Fault | undefined {
    if (Object.getPrototypeOf(list) !== Array.prototype) return Fault.ofType(list)
    // Holes count too, so a vast sparse array is refused before it is walked.
    const tooLarge = this.#grow(CONTAINER_SIZE + ITEM_SIZE * list.length)
    if (tooLarge) return tooLarge
    let count = 0
    for (let i = 0; i < list.length; i++) {
      const item = list[i]
      if (item !== undefined || i in list) count++
      const fault = typeof item === 'number' ? undefined : this.faultIn(item, depth + 1)
      if (fault) return fault.within(list, i)
    }
    // As `list[-1] = x` leaves one. Indices come first among the keys.
    if (Object.values(list).length <= count) return undefined
    return Fault.of('a named property of an array').within(list, Object.keys(list)[count])
  }

  #faultInRecord(record: object, depth: number): Fault | undefined {
    if (!isRecord(record)) return Fault.ofType(record)
    for (const key of Object.getOwnPropertyNames(record)) {
      const fault = this.#faultInProperty(record, key, depth)
      if (fault) return fault.within(record, key)
    }
    // Libraries mark objects with symbols that are not enumerable, as bitECS does a world. Those are not the game's data.
    for (const symbol of Object.getOwnPropertySymbols(record)) {
      if (!Object.getOwnPropertyDescriptor(record, symbol)?.enumerable) continue
      return Fault.of('a property whose key is a symbol').within(record, String(symbol))
    }
    return this.#grow(CONTAINER_SIZE)
  }

  #faultInProperty(record: object, key: string, depth: number): Fault | undefined {
    const { value, enumerable, writable } = Object.getOwnPropertyDescriptor(record, key) as PropertyDescriptor
    if (writable === undefined) return Fault.of('a getter or a setter')
    if (!enumerable) return Fault.of('a property that is not enumerable')
    return this.#grow(ITEM_SIZE + CHARACTER_SIZE * key.length) ?? this.faultIn(value, depth + 1)
  }
}
