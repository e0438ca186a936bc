import { fail, refuse } from '../checks.js'
import { internalsOf, stateName } from '../internals.js'
import type { Loop } from '../loop.js'
import { checkPlain } from './check-plain.js'
import { type ArrayCopier, alignKeys, copyPlain } from './copy-plain.js'
import { checkOverlaps } from './overlaps.js'
import { type Fields, isRecord, setOwn } from './plain-data.js'
import { restoreArray, snapshotArray } from './shared-arrays.js'

/** A sealed object is not locked: it can lose no key, so a restore has none to put back. */
const isLocked = (record: object): boolean =>
  !Object.isExtensible(record) &&
  Object.keys(record).length > 0 &&
  (Object.isFrozen(record) || !Object.isSealed(record))

/**
 * Makes a plain object part of the simulation, known to history as `resource:<name>`, and returns it. It may hold any
 * plain data. A restore keeps the object and replaces the arrays and objects in it, so reach those through it each time.
 */
export function registerResource<Resource extends object>(
  loop: Loop,
  name: string,
  resource: Resource,
): Resource {
  const fullName = stateName('registerResource', loop, 'resource', name)
  const subject = `resource "${name}"`
  if (!isRecord(resource)) refuse(subject, 'a plain object', resource)
  const live: Fields = resource
  const prototype = Object.getPrototypeOf(live)

  /** Writes to a resource cannot be seen, so it is checked whenever it is read. */
  function checked(): Fields {
    const { typedArrays } = checkPlain(subject, live)
    if (typedArrays) checkOverlaps(subject, live, typedArrays)
    if (isLocked(live))
      fail(`${subject} is frozen or takes no new keys, so a restore could not write to it. Register a copy`)
    return live
  }

  // Nothing live is reused, since the game may have frozen an object, or put it in two places.
  function replaceWith(from: Fields, copier?: ArrayCopier) {
    // Assigning to the key `__proto__` changes it.
    if (Object.getPrototypeOf(live) !== prototype) Object.setPrototypeOf(live, prototype)
    // The keys of a sealed one cannot move, and a save from an older game may have them in another order.
    if (Object.isExtensible(live)) alignKeys(live, from)
    for (const key of Object.keys(from)) setOwn(live, key, copyPlain(from[key], undefined, copier))
  }

  loop.registerState<Fields>(fullName, {
    defaults: copyPlain(checked(), undefined, snapshotArray),
    snapshot: (reuse) => copyPlain(checked(), reuse, snapshotArray),
    restore: (snapshot) => replaceWith(snapshot, restoreArray),
    save: () => copyPlain(checked()),
    read: (snapshot) => copyPlain(snapshot),
    load(data) {
      if (!isRecord(data)) fail(`${subject} was not saved as an object`)
      checkPlain(subject, data)
      replaceWith(data)
    },
  })
  const internals = internalsOf(loop.world)
  internals.resources ??= new Map()
  internals.resources.set(fullName, live)
  return resource
}
