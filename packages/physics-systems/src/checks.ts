// The rules that are particular to physics. Its numbers must stay within what the kernel can work with.
import { anObject, between, fields, type Rule, rule, whole } from '@tickwise/loop/checks'
import { MAX_MAGNITUDE } from './kernel/generated/kernel.js'

const isNumber = (value: unknown): value is number => typeof value === 'number'
export const isUsable = (value: unknown): value is number =>
  isNumber(value) && Math.abs(value) <= MAX_MAGNITUDE

export const finite = rule('a finite number, within ±1e15', isUsable)
export const positive = rule('a finite number above 0', (value) => isUsable(value) && Math.fround(value) > 0)
export const notNegative = rule('a finite number, 0 or more', (value) => isUsable(value) && value >= 0)
/** For limits, where Infinity means none. */
export const bound = rule('a number', (value) => isNumber(value) && !Number.isNaN(value))
export const strength = rule('0 or more', (value) => isNumber(value) && value >= 0)
export const entity = whole(0, 2 ** 24, 'an entity')
/** In a save, where 0 cannot stand for none. */
export const savedEntity = whole(1, 2 ** 24, 'an entity')
export const bits = whole(-(2 ** 31), 2 ** 32 - 1, 'a 32-bit mask')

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
export const placement = fields(placementRules)
/** A placement, or a whole pose, whose scale is ignored. */
export const pose = fields({ ...placementRules, scaleX: finite, scaleY: finite })

/** The kernel keeps numbers as f32, so a bound can come back from it a little outside the range. That passes too. */
export function betweenAsStored(min: number, max: number): Rule {
  const exact = between(min, max)
  return (value, name) =>
    value === Math.fround(min) || value === Math.fround(max) ? undefined : exact(value, name)
}
