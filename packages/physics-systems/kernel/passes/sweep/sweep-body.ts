import { sub } from '../../maths/lanes'
import { scale } from '../../maths/vec2'
import { List } from '../../memory/list'
import { bodies, motions, twistOf } from '../../state/body'
import { world } from '../../state/world'
import { Context } from '../context'
import { BodyChange } from './body-changes'
import { displaceBody } from './displace'
import { beginSearch, findCrossedSensors, findFirstImpact } from './path-search'

/**
 * Continuous collision. A step looks for contacts only where it starts, so a fast ball could be before a wall in one
 * step and behind it in the next. This takes such a body from the end of its path back to where it first hit a static
 * shape, or for a bullet any body but another bullet. It keeps its velocity, and the next step's contact handles the
 * impact.
 */
export function sweepBody(context: Context, slot: i32, changes: List<BodyChange>): void {
  if (!beginSearch(context, slot, false)) return
  const body = bodies.at(slot)
  const motion = motions.at(slot)
  const time = body.isDynamic ? findFirstImpact(context) : f32(1)
  findCrossedSensors(context, time, changes)
  if (time === 1) return
  const undone = scale(context.search.translation, f32(1) - time)
  displaceBody(slot, undone)
  motion.displacement = scale(motion.displacement, time)
  // It did not fall for the rest of the step, so it must not keep the speed of that fall.
  const fall = scale(
    twistOf(world.gravityX, world.gravityY, 0),
    body.gravityScale * world.dt * (f32(1) - time),
  )
  motion.velocity = sub(motion.velocity, fall)
}
