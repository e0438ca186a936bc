import { tolerances } from '../geometry/tolerances'
import { add, lesser, mul, negate, onlyWhere, splat, sub, Wide, wideDot, zero } from '../maths/lanes'
import { relative, turningAlong, VELOCITY } from '../passes/solve/body-lanes'
import { ContactBlock, contactBlocks } from '../passes/solve/contact-block'
import { storeImpulses } from '../passes/solve/finish-contacts'
import { prepareContacts } from '../passes/solve/prepare-contacts'

/**
 * A save holds no impulses, and without them a pile sags until the solver has found them again. But a contact at
 * rest is a compressed spring, so its depth tells what it was bearing. The contacts must have just been scheduled.
 */
export function recoverImpulses(): void {
  prepareContacts()
  for (let group = 0; group < contactBlocks.length; group++) {
    const block = contactBlocks.at(group)
    block.measure(VELOCITY)
    block.firstImpulse = restingImpulse(
      block,
      block.firstGap,
      block.firstMass,
      block.firstArmA,
      block.firstArmB,
    )
    if (block.hasSecondPoint) {
      block.secondImpulse = restingImpulse(
        block,
        block.secondGap,
        block.secondMass,
        block.secondArmA,
        block.secondArmB,
      )
    }
    storeImpulses(block, group * 4)
  }
}

/** The impulse that the soft solve leaves as it is. It is 0 for a point that is moving, or too deep to be resting. */
function restingImpulse(block: ContactBlock, gap: Wide, mass: Wide, armA: Wide, armB: Wide): Wide {
  const opening = add(wideDot(relative.x, relative.y, block.normalX, block.normalY), turningAlong(armA, armB))
  const isStill = f32x4.lt(f32x4.abs(opening), splat(tolerances.sleepSpeed))
  const isShallow = f32x4.gt(gap, splat(-tolerances.speculativeDistance))
  const stiffness = f32x4.div(mul(block.scale, block.rate), sub(splat(1), block.scale))
  return onlyWhere(v128.and(isStill, isShallow), mul(mul(mass, stiffness), negate(lesser(gap, zero()))))
}
