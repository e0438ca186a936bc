import { checkFunction, checkInteger, checkOptions, fail, refuse } from '../checks.js'
import { MAX_CAPACITY } from '../ecs/refs.js'
import { keepInputThroughLoads } from '../input/waiting-input.js'
import { isRecord } from '../state/plain-data.js'
import { watchBlindSpots } from './blind-spots.js'
import { type Difference, diffSaves } from './diff.js'
import { createHash } from './hash.js'
import type { HistoryOptions, RestoreOptions } from './history.js'
import { applySave, unpackStates } from './saves/load.js'
import { writeSave } from './saves/save.js'
import { checkSave, readSave, type SaveData } from './saves/save-data.js'
import type { Simulation } from './simulation.js'
import { Copy, type Snapshot } from './snapshot.js'

const RESTORE_OPTIONS = ['alpha']

/** The basic operations of one history, on which its replays and its sync test are built. */
export class Operations {
  /** Holds the present while a snapshot is read or a load is tried. */
  readonly spare: Copy
  /** The game's version. */
  readonly version: number
  readonly #migrate: HistoryOptions['migrate']
  readonly #warned = new Set<string>()
  readonly #blindSpots: ReturnType<typeof watchBlindSpots>
  readonly #hash: () => string

  constructor(
    readonly simulation: Simulation,
    options: HistoryOptions,
  ) {
    checkOptions('createHistory', options, ['version', 'migrate', 'ignore'])
    const { version = 0, migrate, ignore = [] } = options
    if (migrate !== undefined) checkFunction('createHistory: migrate', migrate)
    if (!Array.isArray(ignore)) refuse('createHistory: ignore', 'an array of components', ignore)
    this.version = checkInteger('createHistory: version', version, 0, Number.MAX_SAFE_INTEGER)
    this.#migrate = migrate
    this.#blindSpots = watchBlindSpots(simulation, ignore, this.warn)
    this.#hash = createHash(simulation)
    this.spare = new Copy(simulation)
  }

  readonly warn = (message: string): void => {
    if (this.#warned.has(message)) return
    this.#warned.add(message)
    this.simulation.loop.warn(`Tickwise: ${message}.`)
  }

  readonly snapshot = (reuse?: Snapshot): Snapshot => {
    this.simulation.checkBetweenTicks('take a snapshot')
    const copy = (reuse === undefined ? new Copy(this.simulation) : this.#own(reuse)).take()
    this.#blindSpots.checkComponents()
    return copy
  }

  readonly restore = (snapshot: Snapshot, options?: RestoreOptions): void => {
    const { simulation } = this
    simulation.checkBetweenTicks('restore')
    const copy = this.#own(snapshot)
    if (options !== undefined) checkOptions('restore', options, RESTORE_OPTIONS)
    const alpha = options?.alpha
    if (alpha !== undefined && !(typeof alpha === 'number' && alpha >= 0 && alpha < 1)) {
      refuse('restore: alpha', 'at least 0 and below 1', alpha)
    }
    const complete = copy.apply()
    simulation.announceRestore()
    if (alpha !== undefined) {
      copy.applyPrevious()
      simulation.loop.alpha = alpha
    }
    if (!complete) this.#blindSpots.reportLateStates(copy)
  }

  readonly hash = (snapshot?: Snapshot): string => this.#at(snapshot, this.#hash)

  readonly save = (snapshot?: Snapshot): Uint8Array<ArrayBuffer> => {
    this.simulation.checkBetweenTicks('save')
    if (snapshot === undefined) for (const state of this.simulation.internals.states.values()) state.check?.()
    return this.#write(snapshot)
  }

  #write(snapshot?: Snapshot): Uint8Array<ArrayBuffer> {
    this.simulation.checkBetweenTicks('save')
    return this.#at(snapshot, () => {
      this.#blindSpots.checkComponents()
      return writeSave(this.simulation, this.version)
    })
  }

  readonly diff = (a: Snapshot | Uint8Array, b?: Snapshot | Uint8Array): Difference[] => {
    const [first, second] = [a, b].map((state) =>
      unpackStates(
        this.simulation,
        readSave(state instanceof Uint8Array ? state : this.#write(state), MAX_CAPACITY),
      ),
    )
    return diffSaves(first, second)
  }

  /** Reads a save and brings it up to the game's version. It changes nothing. */
  open(bytes: Uint8Array): SaveData {
    const save = readSave(bytes, this.simulation.loop.capacity)
    if (save.version > this.version) {
      fail(`this file is from version ${save.version} of the game, newer than this one, ${this.version}`)
    }
    if (save.version === this.version || !this.#migrate) return save
    const result: unknown = this.#migrate(unpackStates(this.simulation, save))
    // An arrow function that assigns a part of the save returns that part, which is harmless.
    if (result instanceof Promise || (result !== save && isRecord(result) && 'generations' in result)) {
      fail('migrate returned another save or a promise, which would be ignored. Edit the save in place')
    }
    return checkSave(save, (cause) => fail(`migrate has broken this save: ${cause}`))
  }

  load(save: SaveData, keepUnregistered: boolean): void {
    this.simulation.checkBetweenTicks('load')
    applySave(this, save, keepUnregistered)
  }

  /** Saves and loads, to shed the solver caches that a world loaded from the returned save will lack. */
  reload(): Uint8Array<ArrayBuffer> {
    const save = this.save()
    const undo = keepInputThroughLoads(this.simulation.loop)
    try {
      this.load(this.open(save), true)
    } finally {
      undo()
    }
    return save
  }

  #own(snapshot: Snapshot): Copy {
    if (!(snapshot instanceof Copy)) return refuse('a snapshot', 'what history.snapshot returned', snapshot)
    if (!snapshot.isOf(this.simulation)) {
      fail('this snapshot is of another loop. Move state with save and load')
    }
    return snapshot
  }

  /** Reads the present, or a snapshot. */
  #at<Result>(snapshot: Snapshot | undefined, read: () => Result): Result {
    if (snapshot === undefined) return read()
    this.simulation.checkBetweenTicks('read a snapshot')
    return this.#own(snapshot).visit(this.spare, read)
  }
}
