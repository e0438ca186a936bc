import { createLoop } from '@tickwise/loop'
import { box, createPhysics } from '@tickwise/physics-systems'
import { addEntity, createWorld } from 'bitecs'

/** Makes worlds, `together` at a time, and disposes of them. Returns where a box came to rest in each. */
export function dropBoxes(count, together) {
  const heights = []
  while (heights.length < count) {
    const loops = Array.from({ length: together }, () => createLoop(createWorld(), { capacity: 64 }))
    for (const loop of loops) {
      const physics = createPhysics(loop)
      const crate = addEntity(loop.world)
      physics.addBody(crate, { y: -100, shape: box(50, 50) })
      physics.addBody(addEntity(loop.world), { type: 'static', y: 25, shape: box(500, 50) })
      loop.step(40)
      heights.push(physics.Transform.y[crate])
    }
    for (const loop of loops) loop.dispose()
  }
  return heights
}
