/** Throws an error whose message says that it comes from Tickwise. */
export function fail(message: string): never {
  throw new Error(`Tickwise: ${message}.`)
}

/** Refuses a value, naming what it was for and what would do instead. */
export function refuse(name: string, expected: string, value: unknown): never {
  return fail(`${name} must be ${expected}, not ${typeof value === 'string' ? `"${value}"` : String(value)}`)
}

export function checkPositive(name: string, value: number, max = Infinity): number {
  if (typeof value !== 'number' || !(value > 0 && value <= max)) {
    refuse(name, `a number above 0 and up to ${max}`, value)
  }
  return value
}

export function checkInteger(name: string, value: number, min: number, max = Infinity): number {
  if (!Number.isInteger(value) || value < min || value > max) {
    refuse(name, `a whole number from ${min} to ${max}`, value)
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

/** Refuses a name that cannot identify something in a registry, and so in a save. */
export function checkName(kind: string, name: string, taken?: Map<string, unknown>): void {
  if (typeof name !== 'string' || !name || taken?.has(name))
    refuse(`a ${kind}'s name`, 'a string not yet in use', name)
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
