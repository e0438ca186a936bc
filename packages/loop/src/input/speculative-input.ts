import { NONE } from '../lists.js'
import type { Transient } from '../state/transient.js'
import type { InputFrame, Layout } from './frame.js'
import type { InputSource } from './input.js'
import type { LocalPlayer } from './local-player.js'
import { PlannedInput } from './planned-input.js'
import type { TickInput } from './tick-input.js'

/** The input of one speculation. */
interface Layer<Command> {
  /** That of the speculation around it, if any. */
  outer: Layer<Command> | undefined
  readonly plans: readonly PlannedInput<Command>[]
  /** What was given to `useSource` in it, the latest first. */
  sources: readonly InputSource<Command>[]
  /** The last real tick's frames, and the buttons before them. A restore forgets the edges, which frames can read. */
  readonly frames: readonly InputFrame<Command>[]
  readonly before: Int32Array
}

/** Gives each speculation input of its own, so that it asks no source of the game's and uses up nothing that waits. */
export class SpeculativeInput<Command> implements Transient<Layer<Command>> {
  /** That of the innermost speculation, if one is under way. */
  current: Layer<Command> | undefined
  readonly #layout: Layout
  readonly #input: TickInput<Command>
  readonly #locals: readonly LocalPlayer<Command>[]
  readonly #mayPreview: () => boolean

  /** `mayPreview` says whether a speculation that begins now gets what is waiting. If not, the last tick's input is held. */
  constructor(
    layout: Layout,
    input: TickInput<Command>,
    locals: readonly LocalPlayer<Command>[],
    mayPreview: () => boolean,
  ) {
    this.#layout = layout
    this.#input = input
    this.#locals = locals
    this.#mayPreview = mayPreview
  }

  keep(layer = this.#createLayer()): Layer<Command> {
    const { frames, before } = this.#input
    const previews = this.#mayPreview()
    for (let player = 0; player < frames.length; player++) {
      const plan = layer.plans[player]
      if (previews) this.#locals[player].preview(plan)
      else plan.reset(frames[player])
      this.#locals[player].plan = plan
      this.#layout.copy(layer.frames[player], frames[player])
    }
    layer.before.set(before)
    layer.sources = NONE
    layer.outer = this.current
    this.current = layer
    return layer
  }

  putBack(layer: Layer<Command>): void {
    const { frames, before } = this.#input
    for (let player = 0; player < frames.length; player++) {
      this.#locals[player].plan = layer.outer?.plans[player]
      this.#layout.copy(frames[player], layer.frames[player])
    }
    before.set(layer.before)
    this.current = layer.outer
  }

  /** `input.useSource` in a speculation. The source ends with it at the latest. */
  useSource(source: InputSource<Command>): () => void {
    const layer = this.current as Layer<Command>
    layer.sources = [source, ...layer.sources]
    return () => {
      layer.sources = layer.sources.filter((other) => other !== source)
    }
  }

  #createLayer(): Layer<Command> {
    const { frames } = this.#input
    return {
      outer: undefined,
      plans: frames.map(() => new PlannedInput(this.#layout)),
      sources: NONE,
      frames: frames.map(() => this.#layout.emptyFrame()),
      before: new Int32Array(frames.length),
    }
  }
}
