import { describeValue, fail } from '../checks.js'
import { type Path, showPath } from './plain-data.js'

type Cause = { kind: 'content'; words: string } | { kind: 'depth' | 'size'; limit: number }

/** Why a value is not plain data. It gathers the way to the fault as it is handed up, so a sound value costs no path. */
export class Fault {
  readonly path: Path[number][] = []
  /** The array or object that has each key of the path. */
  readonly containers: object[] = []

  constructor(readonly cause: Cause) {}

  /** `words` say what was found, such as `a getter or a setter`. */
  static of(words: string): Fault {
    return new Fault({ kind: 'content', words })
  }

  static ofType(value: unknown): Fault {
    if (!inheritsFromData(value)) return Fault.of(describeValue(value))
    return Fault.of(
      'an object with another for its prototype, as assigning to the key __proto__ leaves it. ' +
        'Make a dictionary with Object.create(null)',
    )
  }

  within(container: object, key: string | number): this {
    this.containers.unshift(container)
    this.path.unshift(key)
    return this
  }
}

/** Whether an object's prototype is some other object, and not that of a class. */
function inheritsFromData(value: unknown): boolean {
  const prototype = typeof value === 'object' && Object.getPrototypeOf(value)
  return prototype && !Object.hasOwn(prototype, 'constructor')
}

/** Throws the error for a fault in the value called `name`. */
export function report(name: string, { cause, path, containers }: Fault): never {
  const subject = path.length > 0 ? `${showPath(path)} in ${name}` : name
  if (cause.kind === 'content') fail(`${subject} must be plain data, not ${cause.words}`)
  // A cycle is found by running into one of the limits.
  const repeat = containers.findIndex((container, i) => containers.indexOf(container) < i)
  if (repeat > 0) fail(`${name} holds a cycle at ${showPath(path.slice(0, repeat))}`)
  if (cause.kind === 'depth') fail(`${name} is over ${cause.limit} deep at ${showPath(path)}`)
  return fail(
    `${subject} takes it past the limit of ${cause.limit / 2 ** 20} MiB. The holes of an array count, and so does ` +
      'each place that an object is in',
  )
}
