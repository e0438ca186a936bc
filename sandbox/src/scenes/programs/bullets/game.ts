import { cos, createLoop, createTimer, sin } from '@tickwise/loop'
import { composePoses, transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { onWarning } from '../../../warnings.js'

export const RANGE = 440
export const BARRELS = 6
export const BARREL_LENGTH = 52

export function createGame() {
  const world = createWorld()
  const loop = createLoop(world, { hz: 30, onWarning })
  const { Transform, add, worldPose } = transformsOf(world)
  const Turret = loop.defineComponent('Turret')
  const Bullet = loop.defineComponent('Bullet', { speed: 'f32', curl: 'f32', barrel: 'u8' })
  const reload = createTimer(loop, 'reload')
  add(addEntity(world, Turret))

  loop.addSystem('fixed', function shoot(_, { dt, elapsed }) {
    for (const turret of loop.query([Turret])) {
      Transform.rotation[turret] += 2 * sin(elapsed / 2) * dt
      if (!reload.tryStart(2, turret)) continue
      for (let barrel = 0; barrel < BARRELS; barrel++) {
        const rotation = (2 * Math.PI * barrel) / BARRELS
        const muzzle = { x: BARREL_LENGTH * cos(rotation), y: BARREL_LENGTH * sin(rotation), rotation }
        const bullet = addEntity(world, Bullet)
        add(bullet, composePoses(worldPose(turret), muzzle))
        Bullet.speed[bullet] = 170
        Bullet.curl[bullet] = 0.5 * cos(elapsed / 3)
        Bullet.barrel[bullet] = barrel
      }
    }
  })

  loop.addSystem('fixed', function fly(_, { dt }) {
    const { x, y, rotation } = Transform
    for (const eid of loop.query([Bullet])) {
      rotation[eid] += Bullet.curl[eid] * dt
      x[eid] += Bullet.speed[eid] * cos(rotation[eid]) * dt
      y[eid] += Bullet.speed[eid] * sin(rotation[eid]) * dt
      if (x[eid] * x[eid] + y[eid] * y[eid] > RANGE * RANGE) removeEntity(world, eid)
    }
  })

  return { loop, Turret, Bullet }
}
