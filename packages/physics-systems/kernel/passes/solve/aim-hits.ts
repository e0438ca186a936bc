import { sub, swapHalves, withLane } from '../../maths/lanes'
import { rotate, toWorld } from '../../maths/pose'
import { cross, dot, Vec2, xOf, yOf } from '../../maths/vec2'
import { along, frames, twistOf } from '../../state/body'
import { contacts } from '../../state/contact'
import { PredictedHit, predictedHits } from '../predicted-hits'
import { entryOfContact, LANES, scheduledContact } from '../schedule'
import { addImpact, blockOf, impacts } from './contact-block'

/**
 * Gives each predicted hit the normal and the arms that it will have when the bodies meet, and a gap that closes just
 * then. Call it once the contacts are prepared.
 */
export function aimPredictedHits(): void {
  for (let i = 0; i < predictedHits.length; i++) {
    const hit = predictedHits.at(i)
    const contact = contacts.at(hit.contact)
    if (contact.pointCount === 0 || contact.isTangled) continue
    const entry = entryOfContact(hit.contact)
    const block = blockOf(entry)
    const normal = rotate(hit.poseA, contact.normal)
    block.normalX = withLane(block.normalX, entry % LANES, xOf(normal))
    block.normalY = withLane(block.normalY, entry % LANES, yOf(normal))
    if (block.hasSecondPoint) aimPoint(hit, entry, normal, false)
    aimPoint(hit, entry, normal, true)
    block.weigh()
  }
}

function aimPoint(hit: PredictedHit, entry: i32, normal: Vec2, isFirst: bool): void {
  const contact = scheduledContact(entry)
  const onA = isFirst ? contact.firstAnchors : contact.secondAnchors
  const onB = swapHalves(onA)
  const leverA = rotate(hit.poseA, sub(onA, frames.at(contact.bodyA).localCenter))
  const leverB = rotate(hit.poseB, sub(onB, frames.at(contact.bodyB).localCenter))
  const armA = cross(leverA, normal)
  const armB = cross(leverB, normal)
  const closed =
    along(twistOf(xOf(normal), yOf(normal), armA), hit.travelA) -
    along(twistOf(xOf(normal), yOf(normal), armB), hit.travelB)
  const gapThen = dot(sub(toWorld(hit.poseB, onB), toWorld(hit.poseA, onA)), normal)
  const gap = max<f32>(gapThen + closed, 0)
  addImpact(impacts, entry, closed / hit.seconds)

  const block = blockOf(entry)
  const lane = entry % LANES
  block.tangentArmA = withLane(block.tangentArmA, lane, dot(leverA, normal))
  block.tangentArmB = withLane(block.tangentArmB, lane, dot(leverB, normal))
  if (isFirst) {
    block.firstArmA = withLane(block.firstArmA, lane, armA)
    block.firstArmB = withLane(block.firstArmB, lane, armB)
    block.firstStartGap = withLane(block.firstStartGap, lane, gap)
    block.firstGap = block.firstStartGap
  } else {
    block.secondArmA = withLane(block.secondArmA, lane, armA)
    block.secondArmB = withLane(block.secondArmB, lane, armB)
    block.secondStartGap = withLane(block.secondStartGap, lane, gap)
    block.secondGap = block.secondStartGap
  }
}
