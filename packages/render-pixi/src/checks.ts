// The rules that are particular to drawing.
import { type Rule, rule } from '@tickwise/loop/checks'
import { Container } from 'pixi.js'

/** Whether the value is an object in which each of these keys holds a finite number. */
export const hasFinite = (value: unknown, ...keys: string[]): boolean =>
  keys.every((key) => Number.isFinite((value as Record<string, unknown> | null | undefined)?.[key]))

export const isLiveContainer = (value: unknown): boolean => value instanceof Container && !value.destroyed

const LIVE_CONTAINER = 'a Pixi Container that is not destroyed'
const aContainer = rule(LIVE_CONTAINER, isLiveContainer)

export const liveContainer: Rule = (value, name) =>
  value instanceof Container && value.destroyed
    ? `${name} must be ${LIVE_CONTAINER}, not a destroyed ${value.constructor.name}`
    : aContainer(value, name)
