import type { Loop } from '@tickwise/loop'
import { check, whole } from '@tickwise/loop/checks'
import type { Context } from '../context.js'
import { EventFloats, type EventView, type Pointer } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Cadence } from '../step/cadence.js'
import type { EventList, HitEvent, JointEvent, PhysicsEvents } from './event-types.js'

class PhysicsEvent implements HitEvent, JointEvent {
  refA = 0
  refB = 0
  jointRef = 0
  colliderA = 0
  colliderB = 0
  readonly point = { x: 0, y: 0 }
  readonly normal = { x: 0, y: 0 }
  speed = 0
  impulse = 0
  readonly #loop: Loop

  constructor(loop: Loop) {
    this.#loop = loop
  }

  get a(): number {
    return this.#loop.resolve(this.refA)
  }

  get b(): number {
    return this.#loop.resolve(this.refB)
  }

  get joint(): number {
    return this.#loop.resolve(this.jointRef)
  }

  fill(kernel: Kernel, pointer: Pointer<EventView>): this {
    const record = kernel.event(pointer)
    this.refA = record.refA
    this.refB = record.refB
    this.jointRef = record.jointRef
    this.colliderA = record.colliderA
    this.colliderB = record.colliderB
    // Read by index, since a getter that V8 does not inline would allocate each number that it returns.
    const floats = kernel.heap().f32
    const start = pointer >>> 2
    this.point.x = floats[start + EventFloats.pointX]
    this.point.y = floats[start + EventFloats.pointY]
    this.normal.x = floats[start + EventFloats.normalX]
    this.normal.y = floats[start + EventFloats.normalY]
    this.speed = floats[start + EventFloats.speed]
    this.impulse = floats[start + EventFloats.impulse]
    return this
  }
}

/** Reads the kernel's list in place, so events that nobody asks for cost nothing here. */
class KernelEventList implements EventList<PhysicsEvent> {
  readonly #context: Context
  readonly #cadence: Cadence
  readonly #kind: number
  readonly #pool: PhysicsEvent[] = []
  /** The last iterator to finish, ready for the next loop. */
  #spare: EventIterator | undefined

  constructor(context: Context, cadence: Cadence, kind: number) {
    this.#context = context
    this.#cadence = cadence
    this.#kind = kind
    context.loop.onRestore(() => context.loop.speculating && this.#refill())
  }

  get length(): number {
    const count = this.#context.kernel.call.eventCount(this.#kind)
    return count > 0 && this.#cadence.areNews(this.#kind) ? count : 0
  }

  get(index: number): PhysicsEvent {
    const { kernel, loop } = this.#context
    if (index >>> 0 !== index || index >= this.length)
      check(
        'events.get',
        undefined,
        'index',
        index,
        whole(0, this.length - 1, `a whole number below the length of ${this.length}`),
      )
    while (this.#pool.length <= index) this.#pool.push(new PhysicsEvent(loop))
    return this.#pool[index].fill(kernel, kernel.call.eventAt(this.#kind, index))
  }

  [Symbol.iterator](): Iterator<PhysicsEvent> {
    const iterator = this.#spare ?? new EventIterator(this)
    this.#spare = undefined
    return iterator.restart()
  }

  recycle(iterator: EventIterator): void {
    this.#spare = iterator
  }

  /** A system may speculate while it holds an event, whose object the speculated ticks then use for theirs. */
  #refill(): void {
    const { kernel } = this.#context
    const count = Math.min(this.#pool.length, kernel.call.eventCount(this.#kind))
    for (let i = 0; i < count; i++) this.#pool[i].fill(kernel, kernel.call.eventAt(this.#kind, i))
  }
}

/** It is its own result object, so that `for...of` makes no garbage. */
class EventIterator {
  done = false
  value: PhysicsEvent | undefined
  #index = 0

  constructor(private readonly list: KernelEventList) {}

  restart(): this {
    this.#index = 0
    return this
  }

  next(): IteratorResult<PhysicsEvent> {
    this.done = this.#index >= this.list.length
    this.value = this.done ? undefined : this.list.get(this.#index++)
    if (this.done) this.list.recycle(this)
    return this as IteratorResult<PhysicsEvent>
  }
}

/** By `EventKind`. */
export const EVENT_NAMES = [
  'contactBegin',
  'contactEnd',
  'hit',
  'sensorEnter',
  'sensorExit',
  'jointBroken',
] as const

export function createEvents(context: Context, cadence: Cadence): PhysicsEvents {
  const lists = EVENT_NAMES.map((name, kind) => [name, new KernelEventList(context, cadence, kind)])
  return Object.fromEntries(lists)
}
