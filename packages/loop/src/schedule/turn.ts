import type { Entry } from './entry.js'
import type { Stage } from './stages.js'

/** The system that is running, or whose `runIf` is. It is a reused object, so copy what you keep. */
export interface SystemTurn {
  /** Its stage and name, made unique: `fixed/move`, or `fixed/move#2` for a second function of that name. */
  readonly id: string
  /** Its stage. */
  readonly stage: Stage
  /** Whether it sits some ticks or frames out, by `runIf` or `every`. */
  readonly isConditional: boolean
  /** How many times a throw has interrupted the running tick so far. */
  readonly interruptions: number
  /** Whether a system of this name comes before it in its stage. */
  follows(name: string): boolean
}

/** Follows one run through a list of systems. */
export class Turn implements SystemTurn {
  interruptions = 0
  entry!: Entry
  /** The list that is being run. */
  entries: readonly Entry[] = []
  readonly #entriesOf: (stage: Stage) => readonly Entry[]

  constructor(entriesOf: (stage: Stage) => readonly Entry[]) {
    this.#entriesOf = entriesOf
  }

  get id(): string {
    return this.entry.id
  }

  get stage(): Stage {
    return this.entry.stage
  }

  get isConditional(): boolean {
    return this.entry.runIf !== undefined || this.entry.every > 1
  }

  follows(name: string): boolean {
    for (const other of this.#entriesOf(this.stage)) {
      if (other === this.entry) break
      if (other.name === name) return true
    }
    return false
  }
}
