import { fail, refuse } from '../checks.js'
import type { TypedColumn } from '../ecs/components.js'
import { stateName } from '../internals.js'
import type { Loop } from '../loop.js'
import { isRecord } from './plain-data.js'

type Fields = Record<string, unknown>

/** Deep enough for any tree, so that what is deeper is a cycle. */
const MAX_DEPTH = 32

const PRIMITIVES = ['number', 'string', 'boolean']
/** Scratch, in place of the garbage of `Object.keys`. */
const wantedKeys: string[] = []

/** Leaves `to` with no key that `from` lacks, or has in another place, since loops follow the order of keys. */
function alignKeys(to: Fields, from: Fields): void {
  let count = 0
  for (const key in from) wantedKeys[count++] = key
  let kept = 0
  let isAligned = true
  for (const key in to) {
    isAligned &&= kept < count && key === wantedKeys[kept++]
    if (!isAligned) delete to[key]
  }
}

/**
 * Makes a plain object part of the simulation, known to history as `resource:<name>`, and returns it. It may hold plain
 * data at any depth. A restore keeps the object and replaces the arrays and objects in it, so reach those through it
 * each time.
 */
export function registerResource<Resource extends object>(
  loop: Loop,
  name: string,
  resource: Resource,
): Resource {
  const fullName = stateName('registerResource', loop, 'resource', name)
  if (!isRecord(resource)) refuse(`resource "${name}"`, 'a plain object', resource)
  const live = resource as Fields

  /** A deep copy, made in the arrays and objects of `reuse` where they fit. */
  function copy(value: unknown, reuse: unknown, key: string, depth: number): unknown {
    if (depth > MAX_DEPTH) fail(`resource "${name}" holds a cycle at "${key}", or is over ${MAX_DEPTH} deep`)
    if (Array.isArray(value)) {
      const items = Array.isArray(reuse) ? reuse : []
      for (let i = 0; i < value.length; i++) items[i] = copy(value[i], items[i], key, depth + 1)
      items.length = value.length
      return items
    }
    if (ArrayBuffer.isView(value)) {
      const [from, to] = [value, reuse] as TypedColumn[]
      if (to?.constructor !== from.constructor || to.length !== from.length) return from.slice()
      to.set(from)
      return to
    }
    if (isRecord(value)) {
      const fields: Fields = isRecord(reuse) ? reuse : {}
      alignKeys(fields, value)
      for (const field in value) fields[field] = copy(value[field], fields[field], field, depth + 1)
      return fields
    }
    if (value && !PRIMITIVES.includes(typeof value)) {
      refuse(`"${key}" in resource "${name}"`, 'plain data', value)
    }
    return value
  }

  const snapshot = (reuse?: Fields) => copy(live, reuse, name, 0) as Fields

  // Nothing live is reused, since the game may have put one object in two places.
  function restore(from: Fields) {
    alignKeys(live, from)
    for (const field in from) live[field] = copy(from[field], undefined, field, 1)
  }

  const initial = snapshot()
  loop.registerState<Fields>(fullName, {
    snapshot,
    restore,
    save: () => snapshot(),
    load(data) {
      if (!isRecord(data)) fail(`resource "${name}" was not saved as an object`)
      restore({ ...initial, ...data })
    },
  })
  return resource
}
