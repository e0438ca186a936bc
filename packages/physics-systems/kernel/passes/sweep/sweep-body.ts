import { sub } from '../../maths/lanes'
import { scale } from '../../maths/vec2'
import { bodies, motions, twistOf } from '../../state/body'
import { world } from '../../state/world'
import { displaceBody } from './displace'
import { beginSearch, search, sweepObstacles } from './search'

/**
 * Takes a fast body, which is already at the end of its path, back to where it first hit static geometry, or for
 * a bullet any body but another bullet. It keeps its velocity, and the next step's contact handles the impact.
 */
export function sweepBody(slot: i32): void {
  if (!beginSearch(slot, false)) return
  const body = bodies.at(slot)
  const motion = motions.at(slot)
  const time = body.isDynamic ? sweepObstacles(false, 1) : f32(1)
  sweepObstacles(true, time)
  if (time === 1) return
  const undone = scale(search.translation, f32(1) - time)
  displaceBody(slot, undone)
  motion.displacement = scale(motion.displacement, time)
  // It did not fall for the rest of the step, so it must not keep the speed of that fall.
  const fall = scale(
    twistOf(world.gravityX, world.gravityY, 0),
    body.gravityScale * world.dt * (f32(1) - time),
  )
  motion.velocity = sub(motion.velocity, fall)
}
