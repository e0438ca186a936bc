import { type Application, Ticker, UPDATE_PRIORITY } from 'pixi.js'

/** Keeps an app's ticker from rendering, and from being a second clock, until `giveBack`. */
export class AppTicker {
  readonly #app: Application
  /** Whether the ticker is calling its listeners. `#enter` is the first of them, and `#leave` the last. */
  #updating = false
  #stopped = false
  readonly #enter = () => (this.#updating = true)
  readonly #leave = () => (this.#updating = false)

  constructor(app: Application) {
    this.#app = app
    app.ticker?.remove(app.render, app).add(this.#enter, this, Number.MAX_VALUE)
    app.ticker?.add(this.#leave, this, -Number.MAX_VALUE)
  }

  /** Runs the ticker's listeners, unless the frame came from that very ticker or it has other users. */
  drive(nowMs: number): void {
    const { ticker } = this.#app
    if (!ticker || this.#updating || ticker === Ticker.shared) return
    this.#stopped ||= ticker.started
    ticker.stop()
    try {
      ticker.update(nowMs)
    } finally {
      // A listener that throws keeps Pixi from calling the last one, which would have done this.
      this.#updating = false
    }
  }

  /** Leaves the app as it was found, unless it has been destroyed since. */
  giveBack(): void {
    const app = this.#app
    if (!app.ticker) return
    app.ticker.add(app.render, app, UPDATE_PRIORITY.LOW).remove(this.#enter, this).remove(this.#leave, this)
    if (this.#stopped) app.ticker.start()
  }
}
