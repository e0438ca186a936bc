import { charactersOf } from '@tickwise/physics-systems'
import type { Renderer } from '@tickwise/render-pixi'
import { Container, Graphics } from 'pixi.js'
import { palette } from '../../props/palette.js'
import type { Playground } from '../../props/playground.js'

export const HERO_RADIUS = 17
const EYE_TRAVEL = 6

/** Draws characters as capsules of a height, with eyes that look where they are going. */
export function showHeroes(renderer: Renderer, { world, physics }: Playground, height: number): void {
  function createView() {
    const eyes = new Graphics().circle(-6, 0, 3.2).circle(6, 0, 3.2).fill(0x0e111a)
    const body = new Graphics().roundRect(-HERO_RADIUS, -height / 2, 2 * HERO_RADIUS, height, HERO_RADIUS)
    return new Container({ children: [body.fill(palette.amber), eyes] })
  }
  renderer.defineView([charactersOf(world).Character], createView, {
    layer: renderer.addLayer({ zIndex: 1 }),
    update({ children: [, eyes] }, eid) {
      const glance = (speed: number) => EYE_TRAVEL * Math.tanh(speed / 200)
      eyes.position.set(
        glance(physics.Velocity.x[eid]),
        HERO_RADIUS - height / 2 + glance(physics.Velocity.y[eid]),
      )
    },
  })
}
