import { MAX_MAGNITUDE } from './kernel/generated/kernel.js'

/** Returns what is wrong with a value, as a clause that starts with its name, or nothing. */
export type Rule = (value: unknown, name: string) => string | undefined
export type Rules = Readonly<Record<string, Rule>>

/** `eid` is the entity concerned, if there is one. */
export function fail(caller: string, eid: number | undefined, problem: string): never {
  throw new Error(`Tickwise: ${caller}${eid === undefined ? '' : ` on entity ${eid}`}: ${problem}.`)
}

export function check(
  caller: string,
  eid: number | undefined,
  name: string,
  value: unknown,
  rule: Rule,
): void {
  const problem = rule(value, name)
  if (problem) fail(caller, eid, problem)
}

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40))
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  return Array.isArray(value) ? 'an array' : 'an object'
}

export function rule(expected: string, holds: (value: unknown) => boolean): Rule {
  return (value, name) => (holds(value) ? undefined : `${name} must be ${expected}, not ${show(value)}`)
}

const isNumber = (value: unknown): value is number => typeof value === 'number'
export const isUsable = (value: unknown): value is number =>
  isNumber(value) && Math.abs(value) <= MAX_MAGNITUDE

export const finite = /* @__PURE__ */ rule('a finite number, within ±1e15', isUsable)
export const positive = /* @__PURE__ */ rule(
  'a finite number above 0',
  (value) => isUsable(value) && value > 0,
)
export const notNegative = /* @__PURE__ */ rule(
  'a finite number, 0 or more',
  (value) => isUsable(value) && value >= 0,
)
/** For limits, where Infinity means none. */
export const bound = /* @__PURE__ */ rule('a number', (value) => isNumber(value) && !Number.isNaN(value))
export const strength = /* @__PURE__ */ rule('0 or more', (value) => isNumber(value) && value >= 0)
export const flag = /* @__PURE__ */ rule('true or false', (value) => typeof value === 'boolean')
export const bits = /* @__PURE__ */ whole(-(2 ** 31), 2 ** 32 - 1, 'a 32-bit mask')

export function whole(
  least: number,
  most: number,
  expected = `a whole number from ${least} to ${most}`,
): Rule {
  return rule(
    expected,
    (value) => isNumber(value) && Number.isInteger(value) && value >= least && value <= most,
  )
}

export function between(least: number, most: number): Rule {
  return rule(
    `a number from ${least} to ${most}`,
    (value) => isNumber(value) && value >= least && value <= most,
  )
}

export function oneOf(choices: readonly string[]): Rule {
  return rule(choices.map(show).join(' or '), (value) => choices.includes(value as string))
}

export function nullOr(other: Rule): Rule {
  return (value, name) => (value === null ? undefined : other(value, name))
}

const anObject = /* @__PURE__ */ rule('an object', (value) => typeof value === 'object' && value !== null)
const anArray = /* @__PURE__ */ rule('an array', Array.isArray)

/** An object with only these fields. At the top level, pass '' as its name. */
export function fields(rules: Rules, required: readonly string[] = []): Rule {
  const byKey = new Map(Object.entries(rules))
  return (value, name) => {
    if (typeof value !== 'object' || value === null) return anObject(value, name || 'the options')
    const object = value as Record<string, unknown>
    for (const key in object) {
      const rule = byKey.get(key)
      if (!rule) return `there is no option "${pathTo(name, key)}". Use ${Object.keys(rules).join(', ')}`
      // The full name is built only once it is needed.
      if (object[key] !== undefined && rule(object[key], key)) return rule(object[key], pathTo(name, key))
    }
    for (const key of required) if (object[key] === undefined) return rules[key](undefined, pathTo(name, key))
    return undefined
  }
}

const pathTo = (name: string, key: string) => (name ? `${name}.${key}` : key)

export function listOf(item: Rule): Rule {
  return (value, name) => {
    if (!Array.isArray(value)) return anArray(value, name)
    for (let i = 0; i < value.length; i++) if (item(value[i], name)) return item(value[i], `${name}[${i}]`)
    return undefined
  }
}

/** Other fields are allowed, so that a Pixi Point or a pose will do. */
export const vector: Rule = (value, name) => {
  const { x, y } = (value ?? {}) as Record<string, unknown>
  if (isUsable(x) && isUsable(y)) return undefined
  return anObject(value, name) ?? finite(x, `${name}.x`) ?? finite(y, `${name}.y`)
}

export const direction: Rule = (value, name) => {
  const { x, y } = (value ?? {}) as { x: number; y: number }
  return vector(value, name) ?? (x * x + y * y > 0 ? undefined : `${name} must not be (0, 0)`)
}

export const placement = /* @__PURE__ */ fields({ x: finite, y: finite, rotation: finite })
