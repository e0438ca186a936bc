import { world } from '../../state/world'
import { finishContacts } from './finish-contacts'
import { finishJoints } from './finish-joints'
import {
  handOverToContacts,
  handOverToJoints,
  integratePositions,
  integrateVelocities,
  prepareBodies,
} from './integrate'
import { prepareContacts } from './prepare-contacts'
import { prepareJoints } from './prepare-joints'
import { pushContactsApart, relaxContacts } from './solve-contacts'
import { pullJointsTogether, relaxJoints, warmStartJoints } from './solve-joints'

/** Finds each awake body's velocity and displacement, by the soft step of Erin Catto's Box2D v3. */
export function solve(): void {
  prepareJoints()
  prepareContacts()
  prepareBodies()
  for (let substep = 0; substep < world.substeps; substep++) {
    integrateVelocities()
    warmStartJoints()
    pullJointsTogether()
    handOverToContacts()
    pushContactsApart()

    integratePositions()
    handOverToJoints()
    relaxJoints()
    handOverToContacts()
    relaxContacts()
  }
  finishJoints()
  finishContacts()
}
