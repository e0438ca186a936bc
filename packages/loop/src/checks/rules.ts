// Rules are values, so that a table of them can describe an object of options. Make each once, and use it often.
import { fail, mustBe } from './refusal.js'
import { anyOf, noSuchOption, wholeNumber } from './wording.js'

/** Returns what is wrong with a value, as a clause that starts with its name, or nothing if the value is good. */
export type Rule = (value: unknown, name: string) => string | undefined

/** A rule for each field of an object. */
export type Rules = Readonly<Record<string, Rule>>

/**
 * Refuses a value that breaks a rule, naming the function that was called and the entity, if there is one. Give ''
 * as the name of a whole object of options. It allocates nothing for a good value.
 */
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

/** Refuses a value that breaks a rule, where its name alone says enough, as `camera.zoom` does. */
export function checkValue(name: string, value: unknown, rule: Rule): void {
  const problem = rule(value, name)
  if (problem) fail(problem)
}

/** Makes a rule from the words that finish "… must be", and a test. */
export function rule(expected: string, holds: (value: unknown) => boolean): Rule {
  return (value, name) => (holds(value) ? undefined : mustBe(name, expected, value))
}

/** A number other than NaN and the infinities. */
export const finite: Rule = rule('a finite number', Number.isFinite)

/** A finite number above 0. */
export const positive: Rule = rule(
  'a finite number above 0',
  (value) => Number.isFinite(value) && (value as number) > 0,
)

/** A finite number, 0 or more. */
export const notNegative: Rule = rule(
  'a finite number, 0 or more',
  (value) => Number.isFinite(value) && (value as number) >= 0,
)

/** True or false. */
export const flag: Rule = rule('true or false', (value) => typeof value === 'boolean')

/** Any function. */
export const aFunction: Rule = rule('a function', (value) => typeof value === 'function')

/** Any object or array, but not null. */
export const anObject: Rule = rule('an object', (value) => typeof value === 'object' && value !== null)

/** What `createLoop` returned. */
export const aLoop: Rule = rule('made by createLoop', (value) =>
  Boolean((value as { addSystem?: unknown } | undefined)?.addSystem),
)

/** A whole number from `min` to `max`. `expected` replaces the words for that. */
export function whole(min: number, max: number, expected: string = wholeNumber(min, max)): Rule {
  return rule(expected, (value) => Number.isInteger(value) && isBetween(value, min, max))
}

/** A number from `min` to `max`. */
export function between(min: number, max: number): Rule {
  return rule(`a number from ${min} to ${max}`, (value) => isBetween(value, min, max))
}

const isBetween = (value: unknown, min: number, max: number) =>
  typeof value === 'number' && value >= min && value <= max

/** One of a few values. */
export function oneOf(choices: readonly unknown[]): Rule {
  return rule(anyOf(choices), (value) => choices.includes(value))
}

/** Null, or a value that follows the other rule. */
export function nullOr(other: Rule): Rule {
  return (value, name) => (value === null ? undefined : other(value, name))
}

/** An array in which every item follows a rule. */
export function listOf(item: Rule): Rule {
  return (value, name) => {
    if (!Array.isArray(value)) return mustBe(name, 'an array', value)
    for (let i = 0; i < value.length; i++) if (item(value[i], name)) return item(value[i], `${name}[${i}]`)
    return undefined
  }
}

/** An object with no fields but these. One that is `undefined` stands for its default, unless it is `required`. */
export function fields(rules: Rules, required: readonly string[] = []): Rule {
  const byKey = new Map(Object.entries(rules))
  return (value, name) => {
    if (typeof value !== 'object' || value === null) return anObject(value, name || 'the options')
    const object = value as Record<string, unknown>
    for (const key in object) {
      const rule = byKey.get(key)
      if (!rule) return noSuchOption(pathTo(name, key), Object.keys(rules))
      const field = object[key]
      // The full name is built only once it is needed.
      if (field !== undefined && rule(field, key)) return rule(field, pathTo(name, key))
    }
    for (const key of required) if (object[key] === undefined) return rules[key](undefined, pathTo(name, key))
    return undefined
  }
}

const pathTo = (name: string, key: string) => (name ? `${name}.${key}` : key)
