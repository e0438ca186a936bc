import { publishBody } from '../columns/rows'
import { zero } from '../maths/lanes'
import { scratch } from '../memory/declare'
import { Values } from '../memory/list'
import { bodies, MoveTarget, motions, targetedBodies } from '../state/body'

const listed = scratch<Values<i32>>()

/** Stops the bodies that arrived where `moveTo` sent them in the last step, and have no new target. */
export function stopAtTargets(): void {
  for (let i = targetedBodies.listInto(listed) - 1; i >= 0; i--) {
    const slot = listed.at(i)
    const body = bodies.edit(slot)
    if (body.moveTarget === MoveTarget.Set) {
      body.moveTarget = u8(MoveTarget.Reached)
      continue
    }
    if (body.moveTarget === MoveTarget.Reached) {
      motions.edit(slot).velocity = zero()
      publishBody(slot)
    }
    body.moveTarget = u8(MoveTarget.None)
    targetedBodies.remove(slot)
  }
}

export function setMoveTarget(slot: i32, progress: i32): void {
  bodies.edit(slot).moveTarget = u8(progress)
  targetedBodies.insert(slot)
}
