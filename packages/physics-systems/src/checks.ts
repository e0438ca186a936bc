import { anObject, fields, type Rule, rule, show } from './errors.js'
import { MAX_MAGNITUDE } from './kernel/generated/kernel.js'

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
export const entity = /* @__PURE__ */ whole(0, 2 ** 24, 'an entity')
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

const anArray = /* @__PURE__ */ rule('an array', Array.isArray)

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

export const placementRules = { x: finite, y: finite, rotation: finite }
export const placement = /* @__PURE__ */ fields(placementRules)
/** A placement, or a whole pose, whose scale is ignored. */
export const pose = /* @__PURE__ */ fields({ ...placementRules, scaleX: finite, scaleY: finite })
