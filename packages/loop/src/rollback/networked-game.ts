import { checkInteger, checkPositive, fail, refuse } from '../checks.js'
import { operationsByHistory } from '../history/create-history.js'
import { shorten } from '../history/file/validation.js'
import { Hasher } from '../history/hasher.js'
import type { History } from '../history/history.js'
import type { Operations } from '../history/operations.js'
import { versionsOf } from '../history/replay/replay-data.js'
import type { Input } from '../input/input.js'
import type { Loop } from '../loop.js'
import type { Writable } from '../time/times.js'
import { EntryCodec } from './inputs/entry.js'
import { MAX_PLAYERS } from './limits.js'

/** Goes up with any change to the packets. */
const PROTOCOL = 1
/** A longer part of a description travels as its hash. */
const MAX_PART = 60

/** The options that a session and a referee both take. */
export interface NetworkOptions {
  /** Names the game's code, as a commit or a hash of its source does. Another build is refused. Default: ''. */
  build?: string
  /** Seconds that the other side may keep this one waiting, up to 3,600. Default: 5. */
  timeout?: number
}

const taken = /* @__PURE__ */ new WeakSet<Loop>()

/** A simulation that is set up for playing over a network, by one session or one referee. */
export class NetworkedGame {
  readonly operations: Operations
  readonly loop: Writable<Loop>
  readonly input: Input
  readonly codec: EntryCodec
  /** In milliseconds. */
  readonly timeout: number
  /** What has to be the same on every machine. Everything else comes with the state. */
  readonly description: readonly (readonly [name: string, value: string])[]

  constructor(history: History, { build = '', timeout = 5 }: NetworkOptions) {
    this.operations =
      operationsByHistory.get(history) ?? refuse('history', 'what createHistory returned', history)
    const { simulation } = this.operations
    simulation.checkBetweenTicks('start playing')
    this.loop = simulation.loop
    this.input = simulation.input ?? fail('this loop has no input to send. Call createInput first')
    checkInteger('the players option of createInput', this.input.players, 2, MAX_PLAYERS)
    if (typeof build !== 'string') refuse('build', 'a string', build)
    this.timeout = 1000 * checkPositive('timeout', timeout, 3600)
    this.codec = new EntryCodec(this.input)
    const { game, loop, states } = versionsOf(this.operations)
    this.description = Object.entries({
      protocol: `${PROTOCOL}.${loop}`,
      build,
      version: game,
      hz: this.loop.hz,
      capacity: this.loop.capacity,
      players: this.input.players,
      maxCommands: this.input.maxCommands,
      actions: Object.entries(this.input.actions).map(([name, kind]) => `${name}:${kind}`),
      components: simulation.tables.map(
        ({ name, fields }) => `${name}(${fields.map((field) => field.name)})`,
      ),
      states: [...simulation.internals.states.keys()].sort().map((name) => `${name}${states[name] ?? ''}`),
    }).map(([name, value]) => [name, abridge(String(value))])
    if (taken.has(this.loop)) fail('this loop has a session or a referee already. Close that one first')
    taken.add(this.loop)
  }

  /** The first way in which a player's description differs from this one, if any. */
  mismatch(values: readonly string[]): string | undefined {
    const index = this.description.findIndex(([, value], i) => value !== values[i])
    if (index < 0) return undefined
    const [name, value] = this.description[index]
    return `a different ${name}: the player has "${shorten(values[index] ?? '')}", and the room "${value}"`
  }

  release(): void {
    taken.delete(this.loop)
  }
}

function abridge(text: string): string {
  if (text.length <= MAX_PART) return text
  const hasher = new Hasher()
  hasher.text(text)
  return `#${hasher.digest()}`
}
