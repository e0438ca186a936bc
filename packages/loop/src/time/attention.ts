import type { Loop } from '../loop.js'

/** Watches whether a tick's systems use a timer, since those that `runIf` has switched off would miss it firing. */
export class Attention {
  /** Whether a system has used the timer in the running tick. */
  isUsed = false
  readonly #loop: Loop
  readonly #timerName: string
  /** The id of the last system to call `fired`, if that is one with `runIf` or `every`. Only the warning depends on it. */
  #conditionalReader: string | undefined
  #hasWarned = false

  constructor(loop: Loop, timerName: string) {
    this.#loop = loop
    this.#timerName = timerName
  }

  noteUse(): void {
    if (this.#loop.inTick) this.isUsed = true
  }

  noteRead(): void {
    const { inTick, system, tentative } = this.#loop
    if (!inTick) return
    this.isUsed = true
    if (tentative) return
    this.#conditionalReader = system?.isConditional ? system.id : undefined
  }

  /** `hasFired` is about the tick before. */
  beginTick(hasFired: boolean): void {
    const wasMissed = hasFired && !this.isUsed && this.#conditionalReader !== undefined
    this.isUsed = false
    if (!wasMissed || this.#hasWarned || this.#loop.tentative) return
    this.#hasWarned = true
    this.#loop.warn(
      `Tickwise: ${this.#timerName} ran out unseen, as the system ${this.#conditionalReader} was skipped in that tick. To pause a game with its timers, use createPause.`,
    )
  }
}
