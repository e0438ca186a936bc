import { Container, FillGradient } from 'pixi.js'
import { HEIGHT } from '../simulation/level.js'
import { drawClouds, drawForest, drawHills, drawMountains, drawSunAndStars, STRIP } from './art/distance.js'
import type { View } from './view.js'

/** Far to near, with the share of the camera's movement that each shows. */
const DISTANCES = [
  [drawClouds, 0.06],
  [drawMountains, 0.12],
  [drawHills, 0.25],
  [drawForest, 0.45],
] as const
const SKY = [0x232152, 0x3d3274, 0x7d4a8c, 0xd9748a, 0xffb183, 0xffdca0]

/** The sky, and the layers of landscape that slide by behind the level. */
export function addBackdrop({ loop, renderer, camera, paint }: View): void {
  const gradient = new FillGradient({
    colorStops: SKY.map((color, i) => ({ color, offset: i / (SKY.length - 1) })),
  })
  loop.onDispose(() => gradient.destroy())
  const sky = renderer.addLayer({ zIndex: -10, parallax: { x: 0, y: 0.05 } })
  sky.addChild(
    paint((pen) => {
      pen.rect(-4000, -3000, 8000, 2700).fill(SKY[0])
      pen.rect(-4000, -300, 8000, 440).fill(gradient)
    }),
    paint(drawSunAndStars),
  )

  const bands = DISTANCES.map(([draw, share]) => {
    const layer = renderer.addLayer({ zIndex: -9 + share, parallax: { x: share, y: share / 2 } })
    // The horizon is level with the middle of the screen when the camera is at the foot of the level.
    const y = (share / 2) * (HEIGHT - 220)
    const strips = new Container({ y, children: [-1.5, -0.5, 0.5].map((i) => paint(draw, { x: i * STRIP })) })
    return { strips: layer.addChild(strips), share }
  })
  loop.addSystem('render', function repeatBackdrop() {
    for (const { strips, share } of bands) strips.x = Math.round((camera.x * share) / STRIP) * STRIP
  })
}
