import type { FrameTime } from '@tickwise/loop'
import type { Renderer } from '@tickwise/render-pixi'
import { Graphics } from 'pixi.js'

/** Adds a system that draws afresh in every frame, in world units, above the props. It is for a few dozen strokes. */
export function sketch(renderer: Renderer, draw: (pen: Graphics, time: FrameTime) => void): void {
  const pen = renderer.addLayer({ zIndex: 1 }).addChild(new Graphics())
  renderer.loop.addSystem('render', (_, time) => draw(pen.clear(), time), { name: draw.name })
}
