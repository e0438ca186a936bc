import { loopOf } from '@tickwise/loop'
import { type BodyDefinition, physicsOf } from '@tickwise/physics-systems'
import { addEntity, type EntityId, type World } from 'bitecs'
import type { Figure } from './figures.js'
import { palette } from './palette.js'

/** A figure that reaches no further than this from its origin, in units, is drawn in a batch. */
export const SMALL = 16

export const isSmall = ({ outline }: Figure): boolean =>
  outline.every(({ x, y }) => Math.abs(x) <= SMALL && Math.abs(y) <= SMALL)

export type PropDefinition = Omit<BodyDefinition, 'shape' | 'colliders'> & { tint?: number }
/** Adds one prop to the world. */
export type Spawn = (definition: PropDefinition) => EntityId

function createProps(world: World) {
  const loop = loopOf(world)
  const physics = physicsOf(world)
  const Prop = loop.defineComponent('Prop', { figure: 'u16', tint: 'u32' })
  const Small = loop.defineComponent('SmallProp')
  const catalogue: Figure[] = []

  /** Makes a kind of prop. Saves know a kind by its number, so call this during set-up and never in a tick. */
  function define(figure: Figure): Spawn {
    const index = catalogue.push(figure) - 1
    const components = isSmall(figure) ? [Prop, Small] : [Prop]
    return ({ tint, ...body }) => {
      const eid = addEntity(world, ...components)
      Prop.figure[eid] = index
      Prop.tint[eid] = tint ?? (body.type === 'static' ? palette.slate : palette.amber)
      physics.addBody(eid, { ...body, shape: figure.shape })
      return eid
    }
  }

  return { Prop, Small, catalogue, define }
}

export type Props = ReturnType<typeof createProps>

const byWorld = new WeakMap<World, Props>()

/** A world's props, made at first use: bodies of one collider, which the shell draws as their shape. */
export function propsOf(world: World): Props {
  const props = byWorld.get(world) ?? createProps(world)
  byWorld.set(world, props)
  return props
}
