import { BitSet, Slots } from '../memory/bit-set'
import { state } from '../memory/declare'
import { Graph, itemOf } from '../memory/graph'
import { Table } from '../memory/table'
import { awakeBodies, bodies } from './body'

/** The three ways in which a joint's bodies can move against each other. */
export enum AxisName {
  Along = 0,
  Across = 1,
  Turn = 2,
}

/** What a joint does to one of them. Units are the game's, or radians for the turn. */
@unmanaged
export class Axis {
  /** Where a lock or a spring holds it. */
  target!: f32
  hertz!: f32
  dampingRatio!: f32
  lower!: f32
  upper!: f32
  motorSpeed!: f32
  /** The motor's greatest force or torque; 0 for no motor. */
  motorStrength!: f32
  isLocked!: bool
  hasLimits!: bool
  hasMotor!: bool
  /** What the lock or spring, the motor and each limit applied in the last substep, to start the next from. */
  holdImpulse!: f32
  motorImpulse!: f32
  lowerImpulse!: f32
  upperImpulse!: f32

  /** Those four as one row. */
  get impulses(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Axis>('holdImpulse'))
  }

  set impulses(row: v128) {
    v128.store(changetype<usize>(this), row, offsetof<Axis>('holdImpulse'))
  }

  get isUsed(): bool {
    return this.isLocked || this.hasLimits || this.hertz > 0 || this.hasMotor
  }
}

/** Every kind of joint is this one with some parts switched on: a pin, which holds two points together, and axes. */
@unmanaged
export class Joint {
  /** In each body's frame. */
  anchorAX!: f32
  anchorAY!: f32
  anchorBX!: f32
  anchorBY!: f32
  pinImpulseX!: f32
  pinImpulseY!: f32
  /** B's angle less A's and less the reference, counted through whole turns. */
  angle!: f32
  referenceAngle!: f32
  bodyA!: i32
  bodyB!: i32
  /** The game's name for the kind of joint. The kernel does not read it. */
  kind!: u8
  color!: u8
  hasPin!: bool
  /** Set by `commitJoint`: it is more than a rigid, unbreakable pin, and so needs the general solver. */
  isGeneral!: bool
  /** The first axis runs from anchor to anchor, not along `directionX` and `directionY`. */
  isRadial!: bool
  collideConnected!: bool
  /** In the frame of A. */
  directionX!: f32
  directionY!: f32
  /** Above 0, the pin is a spring that pulls with at most `pinStrength`. */
  pinHertz!: f32
  pinDampingRatio!: f32
  pinStrength!: f32
  breakForce!: f32
  breakTorque!: f32
  /** The greatest in any substep of the last step. */
  force!: f32
  torque!: f32
  /** The game's name for the joint, which events carry. */
  ref!: f64

  get anchorRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Joint>('anchorAX'))
  }

  /** The pin's impulse and the two angles, as one row to transpose. */
  get stateRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Joint>('pinImpulseX'))
  }

  set stateRow(row: v128) {
    v128.store(changetype<usize>(this), row, offsetof<Joint>('pinImpulseX'))
  }
}

/** Slot 0 is a joint that does nothing, which fills idle lanes. */
export const jointSlots = state<Slots>()
export const joints = state<Table<Joint>>()
/** Three for each joint. */
export const axes = state<Table<Axis>>()
export const jointGraph = state<Graph>()
/** Holds every joint that has an awake body. Those that no longer do drop out at the next step. */
export const activeJoints = state<BitSet>()

/** The joints that have a motor. */
export const motorJoints = state<BitSet>()

export function axisOf(joint: i32, name: i32): Axis {
  return axes.at(joint * 3 + name)
}

export function editAxis(joint: i32, name: i32): Axis {
  return axes.edit(joint * 3 + name)
}

/** Whether a joint between the two keeps them from colliding. The shorter chain of joints ends the search. */
export function areJoinedApart(a: i32, b: i32): bool {
  let linkA = jointGraph.first(a)
  let linkB = jointGraph.first(b)
  for (; linkA !== 0 && linkB !== 0; linkA = jointGraph.next(linkA), linkB = jointGraph.next(linkB)) {
    if (jointGraph.across(linkA) === b && !joints.at(itemOf(linkA)).collideConnected) return true
    if (jointGraph.across(linkB) === a && !joints.at(itemOf(linkB)).collideConnected) return true
  }
  return false
}

/** Whether the solver has to handle a joint: both of its bodies are enabled, and one is dynamic and awake. */
// @inline
export function isDriven(joint: Joint): bool {
  // A body that is awake is enabled.
  if (isAwakeAndDynamic(joint.bodyB)) return bodies.at(joint.bodyA).isEnabled
  return isAwakeAndDynamic(joint.bodyA) && bodies.at(joint.bodyB).isEnabled
}

// @inline
function isAwakeAndDynamic(body: i32): bool {
  return awakeBodies.has(body) && bodies.at(body).isDynamic
}
