import { bodies, frames, GROUND, motions } from '../state/body'
import { contacts } from '../state/contact'
import { axes, joints } from '../state/joint'
import { world } from '../state/world'
import { renewBase } from './bases'
import { rebuildRows, rebuildTrees } from './caches'
import { parts, Storage } from './parts'

/** Empties the world, and keeps the memory for the next. The game then writes the settings in `world`. */
export function reset(unitsPerMeter: f32): void {
  for (let i = 0; i < parts.length; i++) {
    const part = parts.at(i)
    if (part.storage === Storage.Struct) memory.fill(part.list.data, 0, part.recordSize)
    else part.list.clear()
    if (part.isTracked) renewBase(part)
  }
  world.unitsPerMeter = unitsPerMeter

  // Slot 0 of each table fills the solver's idle lanes.
  bodies.create(GROUND).isEnabled = true
  frames.create(GROUND).pose = f32x4(0, 0, 1, 0)
  motions.create(GROUND)
  contacts.create(0).isTouching = true
  joints.create(0)
  axes.extend(3)
  rebuildRows()
  rebuildTrees()
}
