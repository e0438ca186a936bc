import { box, capsule, createCharacters } from '@tickwise/physics-systems'
import { addEntity } from 'bitecs'
import { createScene } from './scene.js'

/** The gap that a character keeps, in metres. */
export const SKIN = 0.01
export const SHAPES = {
  box: (unit) => box(0.6 * unit, 1.6 * unit),
  capsule: (unit) => capsule(0.3 * unit, 1.6 * unit),
}

/** A scene with `unit` units to the metre. A character from `spawn` is handled in metres, by its feet. */
export function createCharacterScene(shapeName = 'box', unit = 1, options = {}, loopOptions = {}) {
  const scene = createScene({ unitsPerMeter: unit, gravity: { x: 0, y: 10 * unit }, ...options }, loopOptions)
  const { world, loop, Transform, Velocity } = scene
  const { Character, add } = createCharacters(loop)

  function spawn(x, feet, definition = {}) {
    const eid = addEntity(world)
    add(eid, { x: x * unit, y: (feet - 0.8 - SKIN) * unit, shape: SHAPES[shapeName](unit), ...definition })
    return {
      eid,
      get x() {
        return Transform.x[eid] / unit
      },
      get feet() {
        return Transform.y[eid] / unit + 0.8 + SKIN
      },
      get grounded() {
        return Character.onGround[eid] === 1
      },
      jump(speed) {
        Velocity.y[eid] = -speed * unit
      },
      /** Holds a speed across for some ticks, and calls `afterTick` after each. */
      run(speed, ticks, afterTick = () => {}) {
        for (let tick = 0; tick < ticks; tick++) {
          Velocity.x[eid] = speed * unit
          loop.step()
          afterTick(tick)
        }
      },
    }
  }

  /** A static block, by its left side and top. */
  const block = (left, top, width, height, definition = {}) =>
    scene.body({
      type: 'static',
      x: (left + width / 2) * unit,
      y: (top + height / 2) * unit,
      shape: box(width * unit, height * unit),
      ...definition,
    })

  return { ...scene, Character, spawn, block }
}
