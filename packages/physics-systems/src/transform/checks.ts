import { type EntityId, entityExists, type World } from 'bitecs'
import { fail, fields, rule } from '../errors.js'

/** Whether a value is a number that stays finite in a `Float32Array`. */
export const fitsColumn = (value: unknown): boolean =>
  typeof value === 'number' && Number.isFinite(Math.fround(value))

export const storable = /* @__PURE__ */ rule('a finite 32-bit number', fitsColumn)

export const aPose = /* @__PURE__ */ fields({
  x: storable,
  y: storable,
  rotation: storable,
  scaleX: storable,
  scaleY: storable,
})

export function requireEntity(caller: string, world: World, eid: EntityId): void {
  if (!entityExists(world, eid)) fail(caller, eid, 'there is no such entity. It may have been removed')
}
