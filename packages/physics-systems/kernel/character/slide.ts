// The ways in which a character gets along: each takes a motion, and makes as much of it as it can.

import { measureGap, Nearest } from '../geometry/distance'
import { negate, sub, zero } from '../maths/lanes'
import { advance, dot, lengthOf, perpendicular, scale, Vec2 } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { meetCeiling, meetWall } from './bump'
import { character, mover, skin, tolerance } from './character'
import { holdsOneWay, hullAt, obstacleHulls, obstacles } from './obstacles'
import { facesOutward, groundAtHit, heightOfHit, hit, sweep } from './sweep'

const nearest = scratch<Nearest>()

/** How many times one motion may be turned aside by what it meets. */
const MAX_TURNS = 6
/** What faces within 45° of straight down is a ceiling. */
const CEILING: f32 = -0.7

export function isZero(v: Vec2): bool {
  return dot(v, v) === 0
}

/** Slides along whatever is in the way, and stops in a corner. With `bumps`, all of it counts as wall. */
export function glide(motion: Vec2, ignoredBody: i32, bumps: bool): void {
  let rest = motion
  for (let turn = 0; turn < MAX_TURNS && sweep(rest, ignoredBody); turn++) {
    if (bumps) meetWall(hit.normal)
    rest = advance(hit.rest, hit.normal, -dot(hit.rest, hit.normal))
    if (dot(rest, motion) <= 0) return
  }
}

/** Goes `distance` to the right over ground with this normal, up slopes and steps. A slope does not slow it. */
export function walk(distance: f32, groundNormal: Vec2): void {
  let normal = groundNormal
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    if (!sweep(scale(perpendicular(normal), distance / dot(normal, mover.up)))) return
    distance = dot(hit.rest, mover.right)
    if (!mover.isWalkable(hit.normal)) {
      if (!climbStep(distance)) stopAtWall(distance, normal)
      return
    }
    normal = hit.normal
  }
}

/** Tries going up, across and down again, and stays put unless that ends on ground within a step's height. */
function climbStep(distance: f32): bool {
  if (character.stepHeight === 0) return false
  const start = mover.position
  sweep(scale(mover.up, character.stepHeight))
  const lifted = mover.position
  // Less than this would not bring it over the edge.
  sweep(scale(mover.right, copysign(max(abs(distance), skin()), distance)))
  const hasAdvanced = lengthOf(sub(mover.position, lifted)) >= skin() - tolerance()
  const hasLanded = hasAdvanced && sweep(sub(start, lifted)) && !isZero(groundAtHit(character.stepHeight))
  if (hasLanded && heightOfHit(start) <= character.stepHeight + tolerance() * 2) return true
  mover.position = start
  return false
}

function stopAtWall(distance: f32, normal: Vec2): void {
  const sign = copysign<f32>(1, distance)
  if (sweep(scale(perpendicular(normal), sign * skin()))) meetWall(scale(mover.right, -sign))
}

/** Moves through the air. Returns whether it came down on ground. */
export function fly(motion: Vec2): bool {
  let rest = motion
  for (let turn = 0; turn < MAX_TURNS && sweep(rest); turn++) {
    const across = dot(hit.rest, mover.right)
    const rise = dot(hit.rest, mover.up)
    const flatness = dot(hit.normal, mover.up)
    const lean = dot(hit.normal, mover.right)
    const ground = rise > 0 && !mover.isWalkable(hit.normal) ? zero() : groundAtHit(character.stepHeight)
    if (!isZero(ground)) {
      walk(across, ground)
      return rise <= 0
    }
    if (flatness < CEILING) {
      meetCeiling()
      rest = advance(scale(mover.right, across), mover.up, min<f32>(-(across * lean) / flatness, 0))
    } else {
      // A wall changes only the motion across, so it neither lifts the character nor breaks its fall.
      meetWall(scale(mover.right, copysign<f32>(1, lean)))
      const along = rise * flatness < 0 ? -(rise * flatness) / copysign(max<f32>(abs(lean), 0.1), lean) : 0
      rest = advance(scale(mover.up, rise), mover.right, along)
    }
  }
  return false
}

/** Comes down on ground within `distance`, and returns its normal with `hit` filled. Otherwise it stays put. */
export function findGround(distance: f32): Vec2 {
  const start = mover.position
  const down = negate(mover.up)
  let normal = zero()
  if (sweep(scale(down, distance))) {
    normal = groundAtHit(character.stepHeight)
    if (isZero(normal)) normal = groundBesideSteep(down)
  }
  if (isZero(normal)) mover.position = start
  return normal
}

/** On a slope too steep for it, a character still stands if it cannot slide: at the slope's foot, or in a wedge. */
function groundBesideSteep(down: Vec2): Vec2 {
  const start = mover.position
  const slope = perpendicular(hit.normal)
  if (!sweep(scale(slope, copysign(skin(), dot(slope, down))))) return zero()
  mover.position = start
  return mover.isWalkable(hit.normal) ? hit.normal : mover.up
}

/** Gets out of whatever has moved into the character, without going through anything else. */
export function breakFree(): void {
  for (let turn = 0; turn <= MAX_TURNS; turn++) {
    const push = deepestPush()
    character.isCrushed = lengthOf(push) > skin() * 2
    if (isZero(push) || turn === MAX_TURNS) return
    glide(push, 0, false)
  }
}

function deepestPush(): Vec2 {
  let push = zero()
  let deepest = tolerance()
  for (let i = 0; i < obstacles.length; i++) {
    const obstacle = obstacles.at(i)
    const hull = hullAt(mover.position)
    let depth = skin() - measureGap(obstacleHulls.at(i), hull, nearest)
    let normal = nearest.normal
    if (depth <= tolerance()) continue
    if (obstacle.isOneWay) {
      normal = obstacle.approach
      if (!holdsOneWay(obstacle, nearest.point, normal)) continue
      depth = skin() - hull.lowestAlong(normal) - obstacleHulls.at(i).lowestAlong(negate(normal))
    }
    const isWalkable = mover.isWalkable(normal)
    // The solver keeps dynamic bodies out of the character, so one that leans on it does not shift it.
    if (depth <= deepest || (obstacle.isDynamic && !isWalkable) || !facesOutward(i, normal)) continue
    deepest = depth
    // Straight up out of the ground, or it would creep down slopes.
    push = isWalkable ? scale(mover.up, depth / dot(normal, mover.up)) : scale(normal, depth)
  }
  return push
}
