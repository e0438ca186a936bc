import { createLoop } from '@tickwise/loop'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { createRenderer } from '@tickwise/render-pixi'
import { addComponent, addEntity, createWorld } from 'bitecs'
import { Container } from 'pixi.js'

export const headlessApp = () => ({ stage: new Container(), screen: { width: 800, height: 600 } })

/** A world with a renderer on a made-up clock. It works in Node and in a page. */
export function createRig({ app = headlessApp(), hz = 10, capacity = 1024 } = {}) {
  const world = createWorld()
  const loop = createLoop(world, { hz, smoothing: false, capacity })
  const transforms = transformsOf(world)
  const renderer = createRenderer(loop, app)
  const Thing = loop.defineComponent('Thing')
  const period = 1000 / hz
  loop.frame(0)

  return {
    ...transforms,
    app,
    world,
    loop,
    renderer,
    Thing,
    spawn(pose = undefined, component = Thing) {
      const eid = addEntity(world)
      addComponent(world, eid, component)
      transforms.add(eid, pose)
      return eid
    },
    /** Runs the frame at which the next tick falls due, with this system in it. */
    tick(system = () => {}) {
      const remove = loop.addSystem('fixed', system)
      loop.frame((loop.tick + 1) * period)
      remove()
    },
    /** Draws a frame between ticks. Within one tick, alpha must not go down. */
    drawAt(alpha) {
      loop.frame((loop.tick + alpha) * period)
    },
  }
}
