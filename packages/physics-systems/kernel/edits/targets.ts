import { zero } from '../maths/lanes'
import { LIST_SIZE, Values } from '../memory/list'
import { bodies, Errand, errandBodies, motions } from '../state/body'

const listed = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))

/** Stops the bodies that arrived where `moveTo` sent them in the last step, and have had no new order. */
export function endErrands(): void {
  for (let i = errandBodies.listInto(listed) - 1; i >= 0; i--) {
    const slot = listed.at(i)
    const body = bodies.at(slot)
    if (body.errand === Errand.Ordered) {
      body.errand = u8(Errand.Done)
      continue
    }
    if (body.errand === Errand.Done) motions.at(slot).velocity = zero()
    body.errand = u8(Errand.None)
    errandBodies.remove(slot)
  }
}

export function setErrand(slot: i32, errand: i32): void {
  bodies.at(slot).errand = u8(errand)
  errandBodies.insert(slot)
}
