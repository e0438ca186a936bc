import { addComponent, type EntityId, set, type World } from 'bitecs'
import type { BodyDefinition } from '../bodies/definition.js'
import { check, fail, fields, rule } from '../checks.js'
import { entryOf } from '../registry.js'
import { transformHooksOf } from '../transform/hooks.js'
import {
  type CharacterColumns,
  type CharacterSettings,
  characterRules,
  defineCharacter,
} from './component.js'
import { createCharacterStep, ONE_PIECE } from './step.js'

/** A kinematic body, and how it gets about. Its first collider that is not a sensor is the one that it moves with. */
export interface CharacterDefinition extends Omit<BodyDefinition, 'type'>, Partial<CharacterSettings> {}

/** A world's character controller. Its functions need no `this`. */
export interface Characters {
  /** A kinematic body with this component moves by its Velocity and gravity, and slides along what it meets. */
  readonly Character: CharacterColumns
  /** Gives an entity a kinematic body and the Character component. */
  add(eid: EntityId, definition: CharacterDefinition): void
}

const byPhysics = /* @__PURE__ */ new WeakMap<object, Characters>()
const anObject = /* @__PURE__ */ rule('an object', (value) => typeof value === 'object' && value !== null)
const someSettings = /* @__PURE__ */ fields(characterRules)

/** The character controller of a world that has physics, made at first use. Use it once before loading a save. */
export function charactersOf(world: World): Characters {
  const { physics, context } = entryOf('charactersOf', world)
  const existing = byPhysics.get(physics)
  if (existing) return existing

  const Character = defineCharacter(context.loop, context.unitsPerMeter)
  context.characters = createCharacterStep(context, Character)
  // What it stood on before a teleport must not carry it, or lend it speed.
  transformHooksOf(world).onPlaced.add((eid) => {
    Character.ground[eid] = Character.onGround[eid] = 0
  })
  const characters: Characters = {
    Character,
    add(eid, definition) {
      check('characters.add', eid, 'the definition', definition, anObject)
      const { maxSlope, stepHeight, snapDistance, pushAcceleration, ...body } = definition
      const settings = { maxSlope, stepHeight, snapDistance, pushAcceleration }
      check('characters.add', eid, '', settings, someSettings)
      const colliders = Array.isArray(body.colliders) ? body.colliders : [body]
      const shape = colliders.find((collider) => !collider?.sensor)?.shape
      if (shape?.pieces?.length !== 1 || shape.area === 0) fail('characters.add', eid, ONE_PIECE)
      physics.addBody(eid, { ...body, type: 'kinematic' })
      addComponent(world, eid, set(Character, settings))
    },
  }
  byPhysics.set(physics, characters)
  return characters
}
