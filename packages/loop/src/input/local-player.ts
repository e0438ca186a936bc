import { NONE } from '../lists.js'
import type { Loop } from '../loop.js'
import type { Device } from './devices/device.js'
import { checkValue, type InputFrame, type Layout, quantize, type Slot } from './frame.js'
import { FrameEdges } from './frame-edges.js'
import type { PlannedInput } from './planned-input.js'

/** An action's new value. */
interface Change {
  slot: Slot
  value: number
  /** When it happened, in milliseconds on the frames' clock. */
  at: number
  serial: number
}

/** Past this many waiting changes, as in a long pause, the oldest are merged into the next tick's frame. */
const MAX_CHANGES = 1024

/** What one player has done on this machine, waiting for its tick. */
export class LocalPlayer<Command> {
  /** The actions as they are right now. */
  readonly live: InputFrame<Command>
  /** Some frames are not rendered, so the `input` stage and rendering each have their own edges. */
  readonly inputEdges = new FrameEdges()
  readonly renderEdges = new FrameEdges()
  /** In a speculation, what gets the changes and commands, and gives the samples. */
  plan: PlannedInput<Command> | undefined
  readonly #layout: Layout
  readonly #nextSerial: () => number
  /** Each device's buttons and axes. */
  readonly #devices = new Set<Map<Slot, number>>()
  /** The actions as of the changes taken from the queue so far, and the edges among those. */
  readonly #next: InputFrame<Command>
  #pressed = 0
  #released = 0
  /** The serial number of the last change to be merged into those edges ahead of its tick. */
  #lastMerged = -1
  #changes: Change[] = []
  #commands: { command: Command; serial: number }[] = []
  /** The `time` of the latest `input` stage. */
  #frame: { readonly now: number } = { now: Infinity }
  readonly #sample: InputFrame<Command>

  /** `nextSerial` numbers the changes and commands in the order in which they come. */
  constructor(layout: Layout, nextSerial: () => number) {
    this.#layout = layout
    this.#nextSerial = nextSerial
    this.live = layout.emptyFrame()
    this.#next = layout.emptyFrame()
    this.#sample = layout.emptyFrame()
  }

  connect(): Device {
    const levels = new Map<Slot, number>()
    this.#devices.add(levels)
    return {
      set: (action, value, at = -Infinity) => {
        const slot = this.#layout.slot(action)
        const level = typeof value === 'boolean' ? Number(value) : value
        checkValue(slot, level)
        if (!this.#devices.has(levels)) return
        const rounded = quantize(slot.kind, level)
        if (this.plan) return this.plan.set(slot, rounded)
        if (slot.kind !== 'number') levels.set(slot, rounded)
        this.#enqueue(slot, slot.kind === 'number' ? rounded : this.#strongest(slot), at)
      },
      disconnect: () => {
        this.#devices.delete(levels)
        for (const slot of levels.keys()) this.#enqueue(slot, this.#strongest(slot), -Infinity)
      },
    }
  }

  /** Queues a command, unless the queue is full. */
  send(command: Command): boolean {
    if (this.plan) return this.plan.send(command)
    const fits = this.#commands.length < this.#layout.maxCommands
    if (fits) this.#commands.push({ command, serial: this.#nextSerial() })
    return fits
  }

  /** Drops the commands and the taps from a serial number on. */
  dropFrom(serial: number): void {
    this.#commands = this.#commands.filter((waiting) => waiting.serial < serial)
    this.dropTapsFrom(serial)
  }

  /** Drops the taps from a serial number on. Each action still ends up as the devices have it now. */
  dropTapsFrom(serial: number): void {
    const latest = new Map(this.#changes.map((change) => [change.slot, change]))
    this.#changes = this.#changes.filter(
      (change) => change.serial < serial || change === latest.get(change.slot),
    )
    if (this.#lastMerged >= serial) this.#forgetEdges()
  }

  /** Brings timestamps from the future back to this frame's. A device's clock may run ahead of the frames'. */
  clampTo(time: { readonly now: number }): void {
    this.#frame = time
    for (let i = 0; i < this.#changes.length; i++) {
      if (!(this.#changes[i].at <= time.now)) this.#changes[i].at = time.now
    }
  }

  /** Takes out all that happened up to the running tick's deadline. The frame is reused by the next call. */
  sample(loop: Loop): InputFrame<Command> {
    if (this.plan) return this.plan.sample()
    const changes = this.#changes
    if (changes.length > 0) {
      // The timestamp at which the running tick fell due. One that is stepped takes everything.
      const age = (1000 * (loop.ticksDue - 1 + loop.alpha) * loop.dt) / loop.timeScale
      const deadline = loop.ticksDue ? this.#frame.now - age : Infinity
      let kept = 0
      for (const change of changes) {
        if (change.at > deadline) changes[kept++] = change
        else this.#apply(change)
      }
      changes.length = kept
    }
    const frame = this.#layout.copy(this.#sample, this.#next)
    frame.taps = this.#pressed & this.#released & ~this.#layout.presence
    this.#forgetEdges()
    frame.commands = NONE
    if (this.#commands.length > 0) {
      frame.commands = this.#commands.map(({ command }) => command)
      this.#commands = []
    }
    return frame
  }

  /** Fills a plan with what a `step` would take now, and takes nothing. */
  preview(plan: PlannedInput<Command>): void {
    if (this.plan) {
      this.plan.copyTo(plan)
      return
    }
    plan.reset(this.#next, this.#pressed, this.#released)
    for (const { slot, value } of this.#changes) plan.set(slot, value)
    for (const { command } of this.#commands) plan.send(command)
  }

  #forgetEdges(): void {
    this.#pressed = 0
    this.#released = 0
  }

  #strongest(slot: Slot): number {
    let strongest = 0
    for (const levels of this.#devices) {
      const level = levels.get(slot) ?? 0
      if (Math.abs(level) > Math.abs(strongest)) strongest = level
    }
    return strongest
  }

  #enqueue(slot: Slot, value: number, at: number): void {
    if (this.#layout.read(this.live, slot) === value) return
    const before = this.live.buttons
    this.#layout.write(this.live, slot, value)
    this.inputEdges.note(before, this.live.buttons)
    this.renderEdges.note(before, this.live.buttons)
    // An action's changes keep their order, or a release could overtake its press and leave the button stuck.
    let latest = at
    for (const change of this.#changes) if (change.slot === slot && change.at > latest) latest = change.at
    this.#changes.push({ slot, value, at: latest, serial: this.#nextSerial() })
    if (this.#changes.length <= MAX_CHANGES) return
    const oldest = this.#changes.shift() as Change
    this.#lastMerged = oldest.serial
    this.#apply(oldest)
  }

  #apply({ slot, value }: Change): void {
    const before = this.#next.buttons
    this.#layout.write(this.#next, slot, value)
    this.#pressed |= this.#next.buttons & ~before
    this.#released |= before & ~this.#next.buttons
  }
}
