// Tests run from source, and the physics' source includes its compiled kernel.
import { buildCheckedKernel, buildKernel } from '../packages/physics-systems/build/build-kernel.js'

export default async function buildKernels() {
  await buildKernel()
  await buildCheckedKernel()
}
