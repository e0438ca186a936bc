import { cos, sin } from '@tickwise/loop'

/** Where an entity is: in world space, or in its parent's frame while it is attached. */
export interface Pose {
  /** In units. */
  x: number
  /** In units, downwards in Pixi. */
  y: number
  /** In radians, from +x towards +y. */
  rotation: number
  /** A factor, negative for a flip. Only drawing and attached children use it. */
  scaleX: number
  /** The same along y. */
  scaleY: number
}

/** A component with a column for each field of a pose, indexed by entity id. */
export type PoseColumns = { readonly [Field in keyof Pose]: Float32Array }

export const POSE_FIELDS = ['x', 'y', 'rotation', 'scaleX', 'scaleY'] as const

/** A new pose at the origin, with no rotation and a scale of 1: something to pass as `out`. */
export const createPose = (): Pose => ({ x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1 })

/** Writes the fields that the pose has. */
export function writePose(columns: PoseColumns, eid: number, pose: Partial<Pose>): void {
  if (pose.x !== undefined) columns.x[eid] = pose.x
  if (pose.y !== undefined) columns.y[eid] = pose.y
  if (pose.rotation !== undefined) columns.rotation[eid] = pose.rotation
  if (pose.scaleX !== undefined) columns.scaleX[eid] = pose.scaleX
  if (pose.scaleY !== undefined) columns.scaleY[eid] = pose.scaleY
}

/** A mirror image turns the other way. */
export const handedness = ({ scaleX, scaleY }: Pose): number => (scaleX * scaleY < 0 ? -1 : 1)

/**
 * Takes a pose from a parent's frame to the frame that the parent is in, and returns `out`, which may be either
 * input. A pose cannot hold a skew, so the parent's scale applies along the child's own axes. Fields that `local`
 * leaves out take Transform's defaults, so a plain point will do.
 */
export function composePoses(parent: Pose, local: Partial<Pose>, out: Pose = createPose()): Pose {
  const cosine = cos(parent.rotation)
  const sine = sin(parent.rotation)
  const x = (local.x ?? 0) * parent.scaleX
  const y = (local.y ?? 0) * parent.scaleY
  out.x = parent.x + cosine * x - sine * y
  out.y = parent.y + sine * x + cosine * y
  out.rotation = parent.rotation + handedness(parent) * (local.rotation ?? 0)
  out.scaleX = parent.scaleX * (local.scaleX ?? 1)
  out.scaleY = parent.scaleY * (local.scaleY ?? 1)
  return out
}

/** The inverse of `composePoses`. It is not finite if the parent has a scale of 0. */
export function relativePose(parent: Pose, pose: Pose): Pose {
  const cosine = cos(parent.rotation)
  const sine = sin(parent.rotation)
  const x = pose.x - parent.x
  const y = pose.y - parent.y
  return {
    x: (cosine * x + sine * y) / parent.scaleX,
    y: (cosine * y - sine * x) / parent.scaleY,
    rotation: handedness(parent) * (pose.rotation - parent.rotation),
    scaleX: pose.scaleX / parent.scaleX,
    scaleY: pose.scaleY / parent.scaleY,
  }
}
