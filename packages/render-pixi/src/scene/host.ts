import { checkValue, fail, rule } from '@tickwise/loop/checks'
import type { Application, Container, PointData } from 'pixi.js'
import { hasFinite, isLiveContainer } from '../checks.js'

/** Stands in for an `Application` where nothing is drawn, as in a test under Node. */
export interface HeadlessApp {
  /** The root of the scene graph. */
  stage: Container
  /** The size of the screen that a camera assumes, in CSS pixels. */
  screen: { width: number; height: number }
}

const appRule = rule(
  'a Pixi Application after `await app.init()`, or { stage, screen: { width, height } }',
  (value) =>
    isLiveContainer((value as HeadlessApp | undefined)?.stage) &&
    ('init' in (value as object)
      ? Boolean((value as Application).renderer)
      : hasFinite((value as HeadlessApp).screen, 'width', 'height')),
)

/** The application that is drawn to. */
export class Host {
  /** Undefined when headless. */
  readonly app: Application | undefined
  readonly stage: Container
  /** In CSS pixels. Pixi keeps it up to date. */
  readonly screen: { width: number; height: number }
  readonly #followsPixelRatio: boolean

  constructor(app: Application | HeadlessApp) {
    checkValue('createRenderer: app', app, appRule)
    this.app = 'init' in app ? app : undefined
    this.stage = app.stage
    this.screen = app.screen
    this.#followsPixelRatio =
      this.app?.renderer.view.autoDensity === true && this.resolution === globalThis.devicePixelRatio
  }

  /** Device pixels in a CSS pixel. */
  get resolution(): number {
    return this.app?.renderer?.resolution ?? 1
  }

  /** Refuses a feature that is drawn by a shader, where there are none. */
  requireGpu(caller: string, cure: string): void {
    const renderer = this.app?.renderer
    const isWebGl1 = renderer && 'context' in renderer && renderer.context.webGLVersion === 1
    if (renderer?.name !== 'canvas' && !isWebGl1) return
    fail(
      `${caller}: it needs WebGL2 or WebGPU, but Pixi is using ${isWebGl1 ? 'WebGL1' : 'its canvas renderer'}. ${cure}`,
    )
  }

  /** From a DOM event's coordinates to the canvas's own. */
  clientToScreen({ clientX, clientY }: { clientX: number; clientY: number }, out: PointData): PointData {
    const { width, height } = this.screen
    const box = this.app?.canvas.getBoundingClientRect?.() ?? { x: 0, y: 0, width, height }
    out.x = ((clientX - box.x) * width) / (box.width || width)
    out.y = ((clientY - box.y) * height) / (box.height || height)
    return out
  }

  /** Returns a function that removes the listener. */
  onResize(listener: () => void): () => void {
    const renderer = this.app?.renderer
    renderer?.on('resize', listener)
    return () => renderer?.off('resize', listener)
  }

  /** The ratio changes with the page's zoom, and when the window moves to another screen. */
  followPixelRatio(): void {
    if (!this.#followsPixelRatio || this.resolution === devicePixelRatio) return
    this.app?.renderer?.resize(this.screen.width, this.screen.height, devicePixelRatio)
  }

  render(): void {
    if (this.app?.renderer) this.app.render()
  }
}
