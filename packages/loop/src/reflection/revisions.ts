import type { Revisions, Simulation } from '../history/simulation.js'
import type { Transient } from '../state/transient.js'
import { Shadow } from './edits/shadow.js'
import { type PastTick, TickNotes } from './past-ticks.js'

/** Hears of every way in which a game's state changes. Each function is called between ticks, and must not throw. */
export interface ChangeListener {
  /** A tick has ended, or a throw has interrupted it. */
  ticked(past: PastTick): void
  /** Something was written outside a tick. It is noticed before the next tick, snapshot, restore or load. */
  edited(): void
  /** A save has been loaded. */
  loaded(): void
  /** A snapshot has been restored, and with it that snapshot's revision. */
  restored(): void
}

/** Shared by all loops, so that no snapshot from before a tool began to follow can have a number that it gives out. */
let lastRevision = 0

/** Numbers the states of one simulation, and tells its listeners how each came about. */
export class RevisionCounter implements Revisions, Transient<void> {
  readonly #simulation: Simulation
  readonly #shadow: Shadow
  readonly #notes: TickNotes
  #listeners: readonly ChangeListener[] = []
  #revision = ++lastRevision
  #isTicking = false
  /** While listeners are told of a change, they may take snapshots, and nothing can have been edited since. */
  #isTelling = false
  /** Nor can it between two ticks of one `step`, so the shadow is left out of date. */
  #isFollowed = false

  private constructor(simulation: Simulation) {
    this.#simulation = simulation
    this.#shadow = new Shadow(simulation)
    this.#notes = new TickNotes(simulation)
    this.#shadow.keep()
  }

  /** Adds a listener, and starts counting if it is the first. */
  static subscribe(simulation: Simulation, listener: ChangeListener): RevisionCounter {
    const counter = (simulation.revisions as RevisionCounter | undefined) ?? new RevisionCounter(simulation)
    counter.noticeEdit()
    counter.#listeners = [...counter.#listeners, listener]
    simulation.revisions = counter
    simulation.internals.onSend = counter.#notes.noteEvent
    simulation.internals.transients.add(counter)
    return counter
  }

  unsubscribe(listener: ChangeListener): void {
    const simulation = this.#simulation
    this.#listeners = this.#listeners.filter((other) => other !== listener)
    if (this.#listeners.length > 0 || simulation.revisions !== this) return
    simulation.revisions = simulation.internals.onSend = undefined
    simulation.internals.transients.delete(this)
  }

  get current(): number {
    return this.#isReal ? this.#revision : 0
  }

  noticeEdit(): void {
    if (!this.#isReal || this.#isTelling || this.#isFollowed || !this.#shadow.isEdited()) return
    this.#tell(++lastRevision, (listener) => listener.edited())
  }

  beginTick(): void {
    this.#isTicking = true
    this.#isFollowed = false
    this.#notes.begin()
  }

  endTick(error: Error | undefined, isFollowed: boolean): void {
    this.#isFollowed = isFollowed
    this.#isTicking = false
    this.#tell(++lastRevision, tellOfTick, this.#notes.end(lastRevision, error))
  }

  restored(revision: number): void {
    if (this.#isReal) this.#tell(revision || ++lastRevision, (listener) => listener.restored())
  }

  loaded(): void {
    if (this.#isReal) this.#tell(++lastRevision, (listener) => listener.loaded())
  }

  keep(): void {}

  /** A speculation leaves the state as it was, but not the counts by which edits are noticed. */
  putBack(): void {
    if (!this.#isTicking) this.#shadow.keep()
  }

  /** The sync test and speculations restore in the middle of a tick, which is no change of the game's. */
  get #isReal(): boolean {
    return !this.#isTicking && !this.#simulation.loop.tentative
  }

  #tell<Detail>(
    revision: number,
    tell: (listener: ChangeListener, detail: Detail) => void,
    detail?: Detail,
  ): void {
    this.#revision = revision
    this.#isTelling = true
    try {
      for (const listener of this.#listeners) tell(listener, detail as Detail)
    } finally {
      this.#isTelling = false
      if (!this.#isFollowed) this.#shadow.keep()
    }
  }
}

const tellOfTick = (listener: ChangeListener, past: PastTick) => listener.ticked(past)
