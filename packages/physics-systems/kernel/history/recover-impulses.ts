import { tolerances } from '../geometry/tolerances'
import { add, lesser, mul, negate, onlyWhere, splat, sub, Wide, wideDot, zero } from '../maths/lanes'
import { Context } from '../passes/context'
import { LANES } from '../passes/schedule'
import { RelativeMotion } from '../passes/scratch'
import { VELOCITY } from '../passes/solve/body-lanes'
import { ContactBlock, contactBlocks } from '../passes/solve/contact-block'
import { storeImpulses } from '../passes/solve/finish-contacts'
import { prepareContacts } from '../passes/solve/prepare-contacts'
import { run } from '../passes/tasks'

/**
 * A save holds no impulses, and without them a pile sags until the solver has found them again. But a contact at
 * rest is a compressed spring, so its depth tells what it was bearing. The contacts must have just been scheduled.
 */
export function recoverImpulses(): void {
  prepareContacts()
  run(storeRestingImpulses, contactBlocks.length)
}

/** A task over `contactBlocks`. */
function storeRestingImpulses(context: Context, start: i32, end: i32): void {
  const relative = context.relative
  for (let i = start; i < end; i++) {
    const block = contactBlocks.at(i)
    block.measure(VELOCITY, relative)
    block.firstImpulse = restingImpulse(
      block,
      relative,
      block.firstGap,
      block.firstMass,
      block.firstArmA,
      block.firstArmB,
    )
    if (block.hasSecondPoint) {
      block.secondImpulse = restingImpulse(
        block,
        relative,
        block.secondGap,
        block.secondMass,
        block.secondArmA,
        block.secondArmB,
      )
    }
    storeImpulses(block, i * LANES)
  }
}

/** The impulse that the soft solve leaves as it is. It is 0 for a point that is moving, or too deep to be resting. */
function restingImpulse(
  block: ContactBlock,
  relative: RelativeMotion,
  gap: Wide,
  mass: Wide,
  armA: Wide,
  armB: Wide,
): Wide {
  const opening = add(
    wideDot(relative.x, relative.y, block.normalX, block.normalY),
    relative.turningAlong(armA, armB),
  )
  const isStill = f32x4.lt(f32x4.abs(opening), splat(tolerances.sleepSpeed))
  const isShallow = f32x4.gt(gap, splat(-tolerances.speculativeDistance))
  const stiffness = f32x4.div(mul(block.scale, block.rate), sub(splat(1), block.scale))
  return onlyWhere(v128.and(isStill, isShallow), mul(mul(mass, stiffness), negate(lesser(gap, zero()))))
}
