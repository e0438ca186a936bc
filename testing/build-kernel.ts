// Tests run from source, and the physics' source includes its compiled kernel.
export { buildKernel as default } from '../packages/physics-systems/build/build-kernel.js'
