// `composePoses` cannot be applied from the root down, since a pose cannot hold the skew that uneven scales make. A
// frame can, so the world poses of a whole tree take one step for each entity.
import { cos, sin } from '@tickwise/loop'
import { handedness, type Pose } from './pose.js'

/** An entity's pose in the world, and where its own unit x and y axes point there. */
export interface WorldFrame extends Pose {
  readonly xAxisX: number
  readonly xAxisY: number
  readonly yAxisX: number
  readonly yAxisY: number
  /** -1 in a mirror image, which turns the other way. */
  readonly turning: number
}

export const WORLD: WorldFrame = {
  x: 0,
  y: 0,
  rotation: 0,
  scaleX: 1,
  scaleY: 1,
  xAxisX: 1,
  xAxisY: 0,
  yAxisX: 0,
  yAxisY: 1,
  turning: 1,
}

/** The frame of an entity whose pose in its parent's frame is `local`. */
export function frameWithin(parent: WorldFrame, local: Pose): WorldFrame {
  const { xAxisX, xAxisY, yAxisX, yAxisY } = parent
  const cosine = cos(local.rotation)
  const sine = sin(local.rotation)
  return {
    x: parent.x + xAxisX * local.x + yAxisX * local.y,
    y: parent.y + xAxisY * local.x + yAxisY * local.y,
    rotation: parent.rotation + parent.turning * local.rotation,
    scaleX: parent.scaleX * local.scaleX,
    scaleY: parent.scaleY * local.scaleY,
    xAxisX: (xAxisX * cosine + yAxisX * sine) * local.scaleX,
    xAxisY: (xAxisY * cosine + yAxisY * sine) * local.scaleX,
    yAxisX: (yAxisX * cosine - xAxisX * sine) * local.scaleY,
    yAxisY: (yAxisY * cosine - xAxisY * sine) * local.scaleY,
    turning: parent.turning * handedness(local),
  }
}
