import { createRenderer } from '@tickwise/render-pixi'
import { Application, Graphics, Texture } from 'pixi.js'
import { createGame } from './game.js'

/** The box around the pixels in which a channel is lit, as `[left, top, right, bottom]`. */
function boxOf({ data, width, height }: ImageData, channel: number) {
  let [left, top, right, bottom] = [width, height, 0, 0]
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + channel] < 128) continue
      ;[left, top] = [Math.min(left, x), Math.min(top, y)]
      ;[right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)]
    }
  }
  return [left, top, right, bottom]
}

/** Draws the puck as a red view and the crate as a green batch, halfway through a tick, and finds them in the pixels. */
export async function draw(preference: 'webgl' | 'webgpu') {
  const app = new Application()
  await app.init({ preference, width: 256, height: 192, background: 0 })
  document.body.append(app.canvas)

  const { loop, physics, Crate, Puck, puck } = createGame()
  const renderer = createRenderer(loop, app)
  renderer.defineView([Puck], () => new Graphics().rect(-8, -8, 16, 16).fill(0xff0000))
  const image = new OffscreenCanvas(32, 32)
  const brush = image.getContext('2d') as OffscreenCanvasRenderingContext2D
  brush.fillStyle = '#0f0'
  brush.fillRect(0, 0, 32, 32)
  renderer.defineBatch([Crate], { textures: [Texture.from(image)], anchorX: 0.5, anchorY: 0.5 })

  loop.step(100)
  physics.Transform.x[puck] = 20
  loop.frame(0)
  loop.frame(50)

  const copy = new OffscreenCanvas(256, 192).getContext('2d') as OffscreenCanvasRenderingContext2D
  copy.drawImage(app.canvas, 0, 0)
  const pixels = copy.getImageData(0, 0, 256, 192)
  return { renderer: app.renderer.name, puck: boxOf(pixels, 0), crate: boxOf(pixels, 1) }
}
