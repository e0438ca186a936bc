import { fields, rule } from '@tickwise/loop/checks'

/** Whether a value is a number that stays finite in a `Float32Array`. */
export const fitsColumn = (value: unknown): boolean =>
  typeof value === 'number' && Number.isFinite(Math.fround(value))

export const storable = rule('a finite 32-bit number', fitsColumn)

export const aPose = fields({
  x: storable,
  y: storable,
  rotation: storable,
  scaleX: storable,
  scaleY: storable,
})
