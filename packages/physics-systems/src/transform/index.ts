export { composePoses, createPose, type Pose, type PoseColumns } from './pose.js'
export { type Transforms, transformsOf } from './transforms.js'
