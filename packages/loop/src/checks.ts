/** Throws an error whose message says that it comes from Tickwise. */
export function fail(message: string): never {
  throw new Error(`Tickwise: ${message}.`)
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`
  return Object(value) === value ? `an instance of ${(value as object).constructor?.name}` : String(value)
}

/** Refuses a value, naming what it was for and what would do instead. */
export function refuse(name: string, expected: string, value: unknown): never {
  return fail(`${name} must be ${expected}, not ${describe(value)}`)
}

export function checkPositive(name: string, value: number, max = Infinity): number {
  if (typeof value !== 'number' || !(value > 0 && value <= max)) {
    refuse(name, `a number above 0${max < Infinity ? ` and up to ${max}` : ''}`, value)
  }
  return value
}

export function checkInteger(name: string, value: number, min: number, max = Infinity): number {
  if (!Number.isInteger(value) || value < min || value > max) {
    refuse(name, `a whole number from ${min} ${max < Infinity ? `to ${max}` : 'up'}`, value)
  }
  return value
}

export function checkOneOf(name: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) refuse(name, `one of ${choices.join(', ')}`, value)
}

/** Refuses keys that are not known, which are usually typing mistakes. */
export function checkKeys(name: string, object: object, known: readonly string[]): void {
  for (const key in object) checkOneOf(name, key, known)
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') refuse(name, 'a function', value)
}

/** Refuses options that are no object, or that have an unknown key. */
export function checkOptions(caller: string, options: object, known: readonly string[]): void {
  if (Object(options) !== options) refuse(`${caller}: the options`, 'an object', options)
  for (const key in options) {
    if (!known.includes(key)) fail(`${caller}: there is no option "${key}". Use ${known.join(', ')}`)
  }
}

/** Refuses a name that cannot identify something in a registry, and so in a save. */
export function checkName(caller: string, name: string, isTaken?: boolean): void {
  if (typeof name !== 'string' || !name) refuse(`${caller}: the name`, 'a string', name)
  if (isTaken) fail(`${caller}: the name "${name}" is already in use. Rename it`)
}

/** Refuses anything but an array of whole numbers that are not negative. */
export function checkCounts(
  name: string,
  data: unknown,
  isRightLength: (length: number) => boolean,
): number[] {
  const isCount = (value: number) => Number.isSafeInteger(value) && value >= 0
  if (Array.isArray(data) && isRightLength(data.length) && data.every(isCount)) return data
  return refuse(name, 'the list of whole numbers that was saved', data)
}
