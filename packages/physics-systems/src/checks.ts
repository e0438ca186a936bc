// The rules that are particular to physics. Its numbers must stay within what the kernel can work with.
import { anObject, fields, type Rule, rule, whole } from '@tickwise/loop/checks'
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
export const bits = /* @__PURE__ */ whole(-(2 ** 31), 2 ** 32 - 1, 'a 32-bit mask')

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
