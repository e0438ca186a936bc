import { createRenderer } from '@tickwise/render-pixi'
import { Graphics, GraphicsContext } from 'pixi.js'
import { nthColour, palette } from '../../../props/palette.js'
import type { Scene } from '../../../scene.js'
import { BARREL_LENGTH, BARRELS, createGame, RANGE } from './game.js'

function drawTurret(): Graphics {
  const view = new Graphics().circle(0, 0, RANGE).stroke({ color: palette.slate, width: 3 })
  for (let barrel = 0; barrel < BARRELS; barrel++) {
    const angle = (2 * Math.PI * barrel) / BARRELS
    view.moveTo(0, 0).lineTo(BARREL_LENGTH * Math.cos(angle), BARREL_LENGTH * Math.sin(angle))
    view.stroke({ color: nthColour(barrel), width: 14 })
  }
  return view.circle(0, 0, 32).fill(palette.slate).circle(0, 0, 12).fill(palette.chalk)
}

export const bullets: Scene<ReturnType<typeof createGame>> = {
  id: 'bullets',
  title: 'No rigid bodies',
  caption:
    'Bullets that a system moves by hand, 30 times a second. Ids are reused all the time and nothing streaks, and this program bundles no physics kernel. See scenes/programs/bullets.',
  simulate: createGame,
  present({ loop, Turret, Bullet }, stage) {
    const renderer = createRenderer(loop, stage.app)
    const reach = RANGE + 20
    stage.fit(renderer, { minX: -reach, minY: -reach, maxX: reach, maxY: reach })
    const dart = new GraphicsContext().poly([12, 0, -4, 6, -12, 0, -4, -6]).fill('white')
    loop.onDispose(() => dart.destroy())

    renderer.defineView(
      [Bullet],
      (eid) => new Graphics({ context: dart, tint: nthColour(Bullet.barrel[eid]) }),
    )
    renderer.defineView([Turret], drawTurret, { layer: renderer.addLayer({ zIndex: 1 }) })
  },
}
