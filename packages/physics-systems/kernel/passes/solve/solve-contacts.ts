import { tolerances } from '../../geometry/tolerances'
import {
  add,
  add3,
  greater,
  isPositive,
  mul,
  onlyWhere,
  splat,
  sub,
  Wide,
  wideCross,
  wideDot,
  within,
  zero,
} from '../../maths/lanes'
import { world } from '../../state/world'
import { DISPLACEMENT, relative, turningAlong, VELOCITY } from './body-lanes'
import { ContactBlock, contactBlocks } from './contact-block'

/** Stops contacts from closing, and pushes overlapping bodies apart through a soft spring. */
export function pushContactsApart(): void {
  const substepRate = splat(f32(1) / world.substepTime)
  const maxPush = splat(-tolerances.maxPushSpeed)
  for (let i = 0, count = contactBlocks.length; i < count; i++) {
    const block = contactBlocks.at(i)
    const firstBias = biasOf(block, block.firstGap, substepRate, maxPush)
    const firstScale = scaleOf(block, block.firstGap)
    if (block.hasSecondPoint) {
      const secondBias = biasOf(block, block.secondGap, substepRate, maxPush)
      solveBlock(block, true, true, firstBias, firstScale, secondBias, scaleOf(block, block.secondGap))
    } else {
      solveBlock(block, false, true, firstBias, firstScale, zero(), zero())
    }
  }
}

/** Measures the gaps that the bodies have moved to, and takes back the speed that pushing them apart added. */
export function relaxContacts(): void {
  const substepRate = splat(f32(1) / world.substepTime)
  for (let i = 0, count = contactBlocks.length; i < count; i++) {
    const block = contactBlocks.at(i)
    block.measure(DISPLACEMENT)
    const opened = wideDot(relative.x, relative.y, block.normalX, block.normalY)
    block.firstGap = add3(block.firstStartGap, opened, turningAlong(block.firstArmA, block.firstArmB))
    const firstBias = mul(greater(block.firstGap, zero()), substepRate)
    if (block.hasSecondPoint) {
      block.secondGap = add3(block.secondStartGap, opened, turningAlong(block.secondArmA, block.secondArmB))
      solveBlock(
        block,
        true,
        false,
        firstBias,
        zero(),
        mul(greater(block.secondGap, zero()), substepRate),
        zero(),
      )
    } else {
      solveBlock(block, false, false, firstBias, zero(), zero(), zero())
    }
  }
}

/** An open gap may close in one substep. An overlap opens at the spring's rate, which is the slower of the two. */
function biasOf(block: ContactBlock, gap: Wide, substepRate: Wide, maxPush: Wide): Wide {
  return greater(greater(mul(gap, substepRate), mul(gap, block.rate)), maxPush)
}

function scaleOf(block: ContactBlock, gap: Wide): Wide {
  return greater(block.scale, onlyWhere(isPositive(gap), splat(1)))
}

/**
 * One Gauss-Seidel sweep: first point, second point, friction. Each row sees the ones before it through the
 * couplings, so the bodies are read once and written once. The two flags are constants at every call.
 */
// @inline
function solveBlock(
  block: ContactBlock,
  hasSecondPoint: bool,
  isSoft: bool,
  firstBias: Wide,
  firstScale: Wide,
  secondBias: Wide,
  secondScale: Wide,
): void {
  block.measure(VELOCITY)
  const opening = wideDot(relative.x, relative.y, block.normalX, block.normalY)
  let sliding = sub(wideCross(block.normalX, block.normalY, relative.x, relative.y), block.surfaceSpeed)
  sliding = add(sliding, turningAlong(block.tangentArmA, block.tangentArmB))

  const firstSpeed = add(add(opening, firstBias), turningAlong(block.firstArmA, block.firstArmB))
  let first = greater(sub(block.firstImpulse, mul(block.firstMass, firstSpeed)), zero())
  if (isSoft) first = mul(first, firstScale)
  const firstChange = sub(first, block.firstImpulse)
  block.firstImpulse = first
  sliding = add(sliding, mul(block.firstToTangent, firstChange))

  let load = first
  let secondChange = zero()
  if (hasSecondPoint) {
    let secondSpeed = add(add(opening, secondBias), turningAlong(block.secondArmA, block.secondArmB))
    secondSpeed = add(secondSpeed, mul(block.firstToSecond, firstChange))
    let second = greater(sub(block.secondImpulse, mul(block.secondMass, secondSpeed)), zero())
    if (isSoft) second = mul(second, secondScale)
    secondChange = sub(second, block.secondImpulse)
    block.secondImpulse = second
    sliding = add(sliding, mul(block.secondToTangent, secondChange))
    load = add(load, second)
  }

  const tangent = within(
    sub(block.tangentImpulse, mul(block.tangentMass, sliding)),
    mul(block.friction, load),
  )
  const tangentChange = sub(tangent, block.tangentImpulse)
  block.tangentImpulse = tangent
  if (!isSoft) block.stepImpulse = add(block.stepImpulse, load)
  applyContactImpulses(block, VELOCITY, firstChange, secondChange, tangentChange, hasSecondPoint)
}

// @inline
export function applyContactImpulses(
  block: ContactBlock,
  field: usize,
  first: Wide,
  second: Wide,
  tangent: Wide,
  hasSecondPoint: bool,
): void {
  let normal = first
  let momentA = mul(block.firstArmA, first)
  let momentB = mul(block.firstArmB, first)
  if (hasSecondPoint) {
    normal = add(normal, second)
    momentA = add(momentA, mul(block.secondArmA, second))
    momentB = add(momentB, mul(block.secondArmB, second))
  }
  const x = sub(mul(block.normalX, normal), mul(block.normalY, tangent))
  const y = add(mul(block.normalY, normal), mul(block.normalX, tangent))
  block.push(
    field,
    x,
    y,
    add(momentA, mul(block.tangentArmA, tangent)),
    add(momentB, mul(block.tangentArmB, tangent)),
  )
}
