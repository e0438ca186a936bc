/** A message shows at most this many characters of a string, and this many fields of an object. */
const MAX_CHARACTERS = 60
const MAX_FIELDS = 6

/** Throws an error that says that it comes from Tickwise. Leave out the full stop. */
export function fail(problem: string): never
/** The same, naming the function that was called and the entity concerned, if there is one. */
export function fail(caller: string, eid: number | undefined, problem: string): never
export function fail(start: string, eid?: number, problem?: string): never {
  const subject = eid === undefined ? start : `${start} on entity ${eid}`
  throw new Error(`Tickwise: ${problem === undefined ? subject : `${subject}: ${problem}`}.`)
}

/** Refuses a value, naming what it was for and what would do instead. */
export function refuse(name: string, expected: string, value: unknown): never {
  return fail(mustBe(name, expected, value))
}

/** The words of a refusal, such as `radius must be a number, not "5"`. */
export function mustBe(name: string, expected: string, value: unknown): string {
  return `${name} must be ${expected}, not ${describeValue(value)}`
}

/** Any value in a few words, for a message. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_CHARACTERS ? `${value.slice(0, MAX_CHARACTERS)}…` : value)
  }
  if (typeof value === 'bigint') return `${value}n`
  if (Object(value) !== value) return String(value)
  const prototype = Object.getPrototypeOf(value)
  if (prototype === null || prototype === Object.prototype) return describeFields(value as object)
  const { length } = (Array.isArray(value) || ArrayBuffer.isView(value) ? value : {}) as { length?: number }
  return `an instance of ${prototype.constructor?.name}${length === undefined ? '' : ` of length ${length}`}`
}

function describeFields(object: object): string {
  const keys = Object.keys(object)
  const shown = keys.slice(0, MAX_FIELDS).map((key) => {
    const field = Reflect.get(object, key)
    return `${key.slice(0, MAX_CHARACTERS)}: ${Object(field) === field ? '…' : describeValue(field)}`
  })
  if (keys.length > MAX_FIELDS) shown.push('…')
  return keys.length === 0 ? '{}' : `{ ${shown.join(', ')} }`
}
