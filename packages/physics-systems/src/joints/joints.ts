import {
  addComponent,
  type EntityId,
  hasComponent,
  observe,
  onRemove,
  removeComponent,
  removeEntity,
} from 'bitecs'
import { check, fail, fields, oneOf, placement } from '../checks.js'
import type { Context } from '../context.js'
import { EventKind } from '../kernel/generated/kernel.js'
import { lengthOf, rotate, toWorld, wrapAngle } from '../vector.js'
import { checkLimits, merge, withDefaults } from './defaults.js'
import {
  FIXED_FIELDS,
  JOINT_TYPES,
  type JointChanges,
  type JointDefinition,
  rulesByType,
} from './definition.js'
import { type AnyJoint, readJoint, writeJoint } from './records.js'

/** A joint's definition, with its defaults filled in, and how it stands now. */
export type JointInfo = JointDefinition & {
  /** B's rotation less A's and less the reference, in radians, counted through whole turns. */
  angle: number
  /** From A's anchor to B's: along the axis if it has one, and otherwise the distance. In units. */
  translation: number
  /** The greatest that it bore in the last step, in kg·units/s². */
  force: number
  /** The same, in kg·units²/s². */
  torque: number
}

export interface JointMethods {
  /** Makes an entity a joint. The entity is removed with either body, and a tick after it breaks. */
  addJoint(eid: EntityId, definition: JointDefinition): void
  /** Changes the given fields, and wakes the joint's bodies. */
  setJoint(eid: EntityId, changes: JointChanges): void
  /** A copy of a joint's definition and state. */
  getJoint(eid: EntityId): JointInfo
}

export class Joints {
  readonly #rules = rulesByType()
  /** By the joint's ref. It follows from the kernel, and is made again when next needed after a restore. */
  #slots: Map<number, number> | undefined

  constructor(private readonly context: Context) {
    const { loop, Joint } = context
    loop.onDispose(observe(loop.world, onRemove(Joint), (eid) => this.#destroy(loop.ref(eid))))
  }

  readonly methods: JointMethods = {
    addJoint: (eid, definition) => {
      const { loop, Joint } = this.context
      this.context.requireEntity('addJoint', eid)
      if (this.#slotOf(loop.ref(eid)) !== 0) fail('addJoint', eid, 'it is a joint already. Use setJoint')
      if (this.context.kernel.call.bodyInRow(eid) !== 0)
        fail('addJoint', eid, 'it is a body. Give the joint an entity of its own')
      this.create('addJoint', eid, definition)
      addComponent(loop.world, eid, Joint)
    },

    setJoint: (eid, changes) => {
      const { kernel } = this.context
      const slot = this.#require('setJoint', eid)
      const old = readJoint(kernel, slot)
      check('setJoint', eid, '', changes, fields(this.#rules[old.type]))
      const fixed = FIXED_FIELDS.find((field) => field in changes)
      if (fixed) fail('setJoint', eid, `${fixed} cannot change. Remove the joint and add another`)
      const definition = merge(old, changes)
      checkLimits('setJoint', eid, definition)
      writeJoint(kernel, slot, definition)
      kernel.call.commitJoint(slot)
    },

    getJoint: (eid) => {
      const { kernel } = this.context
      const slot = this.#require('getJoint', eid)
      const definition = readJoint(kernel, slot)
      const { anchorAX, anchorAY, anchorBX, anchorBY, angle, referenceAngle, force, torque } =
        kernel.joint(slot)
      const [a, b] = this.#placements('getJoint', definition)
      const from = toWorld(a, { x: anchorAX, y: anchorAY })
      const to = toWorld(b, { x: anchorBX, y: anchorBY })
      const axis = definition.axis && rotate(definition.axis, a.rotation)
      return {
        ...(definition as JointDefinition),
        angle: angle + wrapAngle(b.rotation - a.rotation - referenceAngle - angle),
        translation: axis
          ? (to.x - from.x) * axis.x + (to.y - from.y) * axis.y
          : lengthOf(to.x - from.x, to.y - from.y),
        force,
        torque,
      }
    },
  }

  /** Checks a definition and makes its joint in the kernel. Returns the slot. */
  create(caller: string, eid: EntityId, given: JointDefinition): number {
    const { kernel, loop, unitsPerMeter } = this.context
    check(caller, eid, 'type', given?.type, oneOf(JOINT_TYPES))
    check(
      caller,
      eid,
      '',
      given,
      fields(this.#rules[given.type], given.type === 'target' ? ['b', 'target'] : ['b']),
    )
    const { a = 0, b, collideConnected = false } = given as AnyJoint
    checkLimits(caller, eid, given)
    if (a === b) fail(caller, eid, `a and b are both entity ${a}. A joint needs two bodies`)
    const bodyA = a === 0 ? 0 : this.context.requireBody(`${caller} (a)`, a)
    const bodyB = this.context.requireBody(`${caller} (b)`, b)
    const [placeA, placeB] = this.#placements(caller, given)
    const definition = withDefaults(given, [placeA, placeB], kernel.body(bodyB).mass, unitsPerMeter)
    const slot = kernel.call.createJoint(bodyA, bodyB, collideConnected)
    writeJoint(kernel, slot, definition)
    kernel.joint(slot).angle = wrapAngle(placeB.rotation - placeA.rotation - (definition.referenceAngle ?? 0))
    kernel.joint(slot).ref = loop.ref(eid)
    kernel.call.commitJoint(slot)
    this.#slots?.set(loop.ref(eid), slot)
    return slot
  }

  /** After the kernel's joints have been replaced. */
  forgetSlots(): void {
    this.#slots = undefined
  }

  /** After a step: a broken joint's entity stops being a joint, but stays for the event to be read. */
  markBroken(): void {
    const { kernel, loop, Joint } = this.context
    for (let i = 0; i < kernel.call.eventCount(EventKind.JointBroken); i++) {
      const eid = this.#brokenEntity(i)
      if (eid !== 0) removeComponent(loop.world, eid, Joint)
    }
  }

  /** Before the next step: it goes, unless the game has made it a joint again. */
  removeBroken(): void {
    const { kernel, loop, Joint } = this.context
    for (let i = 0; i < kernel.call.eventCount(EventKind.JointBroken); i++) {
      const eid = this.#brokenEntity(i)
      if (eid !== 0 && !hasComponent(loop.world, eid, Joint)) removeEntity(loop.world, eid)
    }
  }

  #brokenEntity(index: number): EntityId {
    const { kernel, loop } = this.context
    return loop.resolve(kernel.event(kernel.call.eventAt(EventKind.JointBroken, index)).jointRef)
  }

  /** 0 if there is none: the kernel may have dropped the joint itself, and given the slot to another. */
  #slotOf(ref: number): number {
    const { call, joint } = this.context.kernel
    if (!this.#slots) {
      this.#slots = new Map()
      for (let slot = call.jointAfter(0); slot !== 0; slot = call.jointAfter(slot))
        this.#slots.set(joint(slot).ref, slot)
    }
    const slot = this.#slots.get(ref) ?? 0
    return slot !== 0 && call.jointAfter(slot - 1) === slot && joint(slot).ref === ref ? slot : 0
  }

  #require(caller: string, eid: EntityId): number {
    this.context.requireEntity(caller, eid)
    return this.#slotOf(this.context.loop.ref(eid)) || fail(caller, eid, 'it is not a joint. Has it broken?')
  }

  #destroy(ref: number): void {
    const slot = this.#slotOf(ref)
    if (slot !== 0) this.context.kernel.call.destroyJoint(slot)
    this.#slots?.delete(ref)
  }

  #placements(caller: string, { a = 0, b }: AnyJoint) {
    return [a, b].map((eid) => {
      const place = eid === 0 ? { x: 0, y: 0, rotation: 0 } : this.context.placementOf(eid)
      check(caller, eid, 'Transform', place, placement)
      return place
    })
  }
}
