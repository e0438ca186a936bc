import type { JointInfo, Physics, Vector } from '@tickwise/physics-systems'
import { composePoses } from '@tickwise/physics-systems/transform'
import type { Renderer } from '@tickwise/render-pixi'
import type { Graphics } from 'pixi.js'
import { palette } from './palette.js'
import { sketch } from './sketch.js'

const COILS = 12
const COIL_RADIUS = 9
const PIN_RADIUS = 4

/** Zigzags from where the pen is, which is `from`, to just short of `to`. */
export function traceSpring(pen: Graphics, from: Vector, to: Vector): void {
  const [x, y] = [to.x - from.x, to.y - from.y]
  const across = COIL_RADIUS / (Math.hypot(x, y) || 1)
  for (let i = 1; i <= COILS; i++) {
    const along = (i + 0.5) / (COILS + 2)
    const side = i % 2 ? across : -across
    pen.lineTo(from.x + x * along - y * side, from.y + y * along + x * side)
  }
}

/** A rope that is shorter end to end than its length hangs in a curve. */
function sagOf(joint: JointInfo): number {
  const length = (joint.type === 'distance' && joint.limits?.upper) || 0
  return Number.isFinite(length) ? Math.sqrt(Math.max(0, length ** 2 - joint.translation ** 2)) : 0
}

/** Draws each joint between its anchors, at the blended poses of its bodies. */
export function showJoints(renderer: Renderer, physics: Physics): void {
  const { loop } = renderer
  const inWorld = (eid: number, { x, y }: Vector): Vector =>
    eid ? composePoses(renderer.poseOf(eid), { x, y }) : { x, y }

  sketch(renderer, function drawJoints(pen) {
    for (const eid of loop.query([physics.Joint])) {
      const joint = physics.getJoint(eid)
      const from = joint.type === 'target' ? joint.target : inWorld(joint.a, joint.anchorA)
      const to = inWorld(joint.b, joint.anchorB)
      if (joint.type !== 'revolute' && joint.type !== 'weld') {
        pen.moveTo(from.x, from.y)
        if (joint.type !== 'target' && joint.spring) traceSpring(pen, from, to)
        const sag = sagOf(joint)
        if (sag > 1) pen.quadraticCurveTo((from.x + to.x) / 2, (from.y + to.y) / 2 + sag, to.x, to.y)
        else pen.lineTo(to.x, to.y)
        pen.stroke({ color: palette.chalk, width: 2, alpha: 0.7, join: 'round' })
        pen.circle(from.x, from.y, PIN_RADIUS)
      }
      pen.circle(to.x, to.y, PIN_RADIUS).fill(palette.chalk)
    }
  })
}
