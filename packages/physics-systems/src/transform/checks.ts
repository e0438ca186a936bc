import { POSE_FIELDS, type Pose } from './pose.js'

export function fail(caller: string, eid: number, problem: string): never {
  throw new Error(`Tickwise: ${caller} on entity ${eid}: ${problem}.`)
}

/** Whether a value is a number that stays finite in a `Float32Array`. */
export const fitsColumn = (value: unknown): boolean =>
  typeof value === 'number' && Number.isFinite(Math.fround(value))

export function checkNumber(caller: string, eid: number, name: string, value: unknown): void {
  if (fitsColumn(value)) return
  const shown = typeof value === 'string' ? `"${value}"` : String(value)
  fail(caller, eid, `${name} must be a finite 32-bit number, not ${shown}`)
}

export function checkPose(caller: string, eid: number, pose: Partial<Pose>): void {
  if (typeof pose !== 'object' || pose === null) {
    fail(caller, eid, `the pose must be an object such as { x, y }, not ${pose}`)
  }
  for (const key in pose) {
    const field = key as keyof Pose
    if (!POSE_FIELDS.includes(field)) {
      fail(caller, eid, `a pose has no field "${key}". Use ${POSE_FIELDS.join(', ')}`)
    }
    if (pose[field] !== undefined) checkNumber(caller, eid, field, pose[field])
  }
}
