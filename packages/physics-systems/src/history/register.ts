import type { PlainData } from '@tickwise/loop'
import type { Context } from '../context.js'
import type { Joints } from '../joints/joints.js'
import { loadPhysics } from './load.js'
import { savePhysics } from './save.js'
import { type KernelSnapshot, restoreSnapshot, takeSnapshot } from './snapshot.js'

/** Raise it with any change that makes the same inputs give other bits. */
const SIMULATION_VERSION = 1

/** Makes the kernel part of the loop's history. */
export function registerPhysicsState(context: Context, joints: Joints): void {
  context.loop.registerState<KernelSnapshot>('physics', {
    version: SIMULATION_VERSION,
    snapshot: (reuse) => takeSnapshot(context, reuse),
    restore(snapshot) {
      restoreSnapshot(context, snapshot)
      joints.forgetSlots()
    },
    save: () => savePhysics(context) as unknown as PlainData,
    load: (data) => loadPhysics(context, joints, data),
    hash: () => context.kernel.call.digest(),
  })
}
