import { type Actions, createInput, createLoop, createRandom } from '@tickwise/loop'
import { createPhysics, type PhysicsOptions } from '@tickwise/physics-systems'
import { createRenderer, type Renderer } from '@tickwise/render-pixi'
import { createWorld, type EntityId } from 'bitecs'
import type { Simulation, Stage } from '../scene.js'
import { type Figure, figures } from './figures.js'
import { type PropDefinition, propsOf } from './props.js'

/** The part of the world that a playground shows, in units, from the origin at its top left. */
export const WIDTH = 1200
export const HEIGHT = 900
/** The y of the floor's surface. */
export const FLOOR = 860

/** What most physics scenes start from: a world with physics, input and random numbers, and short ways to fill it. */
export function createPlayground<const A extends Actions>(options: PhysicsOptions & { actions?: A } = {}) {
  const { actions, ...physicsOptions } = options
  const world = createWorld()
  const loop = createLoop(world)
  const physics = createPhysics(loop, physicsOptions)
  const { Prop, define } = propsOf(world)
  const labels: [text: string, x: number, y: number][] = []

  /** Adds the only prop of its kind. */
  const add = (figure: Figure, definition: PropDefinition): EntityId => define(figure)(definition)

  /** Adds a static box, by its centre. */
  const wall = (x: number, y: number, width: number, height: number, more?: PropDefinition): EntityId =>
    add(figures.box(width, height), { type: 'static', x, y, ...more })

  return {
    world,
    loop,
    physics,
    input: createInput(loop, { actions }),
    random: createRandom(loop),
    Prop,
    define,
    add,
    wall,
    /** Adds a floor, and a wall of the given height at each side. */
    tank(height = FLOOR - 20): void {
      wall(WIDTH / 2, FLOOR + 10, WIDTH - 40, 20)
      for (const x of [30, WIDTH - 30]) wall(x, FLOOR - height / 2, 20, height)
    },
    labels,
    label: (text: string, x: number, y: number): void => void labels.push([text, x, y]),
  }
}

type Labelled = Simulation & Pick<ReturnType<typeof createPlayground>, 'labels'>

/** Shows all of a playground, with its labels. */
export function showPlayground({ loop, labels }: Labelled, stage: Stage): Renderer {
  const renderer = createRenderer(loop, stage.app)
  stage.fit(renderer, { minX: 0, minY: 0, maxX: WIDTH, maxY: HEIGHT })
  for (const label of labels) stage.label(...label)
  return renderer
}
