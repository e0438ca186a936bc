import { Container, type Graphics } from 'pixi.js'
import { SECONDS_BETWEEN_SHOTS } from '../simulation/systems/fire-cannons.js'
import type { Drawing } from './art/easel.js'
import * as foes from './art/foes.js'
import * as things from './art/things.js'
import { drawnTime, isInSight, type View } from './view.js'

/** Foes, pickups and the other small things. */
export function showActors(view: View): void {
  const { world, renderer, paint, layers } = view
  const { Beetle, Bolt, Cannon, Cannonball, Cog, Crate, Lantern, Ruby, Spring, Wasp } = world.components
  const { Transform } = world.components

  /** A view made of drawings, which `animate` moves about. */
  function show(
    component: object,
    drawings: Drawing[],
    animate?: (parts: Graphics[], time: number, eid: number) => void,
  ) {
    const layer = component === Lantern || component === Spring ? layers.things : layers.actors
    renderer.defineView([component], () => new Container({ children: drawings.map((each) => paint(each)) }), {
      layer,
      update(container, eid) {
        container.visible = isInSight(view, container.x, 48)
        if (container.visible) animate?.(container.children as Graphics[], drawnTime(view), eid)
      },
    })
  }

  show(Crate, [things.drawCrate])
  show(Bolt, [things.drawBolt])
  show(Cannonball, [foes.drawCannonball])
  show(Cog, [things.drawCog], ([cog], time, eid) => {
    cog.rotation = time * 1.5
    cog.y = Math.sin(time * 3 + Transform.x[eid] / 40) * 2
  })
  show(Ruby, [things.drawRays, things.drawRuby], ([rays, ruby], time) => {
    rays.rotation = time * 0.6
    ruby.y = Math.sin(time * 2.5) * 2.5
  })
  show(Lantern, [things.drawLantern, things.drawFlame], ([, flame], time, eid) => {
    flame.alpha = Lantern.isLit[eid] * (0.9 + 0.1 * Math.sin(time * 11))
  })
  show(Spring, [things.drawSpring], ([spring], time, eid) => {
    const age = Math.max(0, time - Spring.firedAt[eid])
    spring.y = 16
    spring.scale.y = 1 + 0.9 * Math.exp(-age * 6) * Math.sin(age * 30)
  })
  show(Beetle, [foes.drawBeetleLegs, foes.drawBeetleLegs, foes.drawBeetle], (parts, time, eid) => {
    for (const part of parts) part.scale.x = Beetle.facing[eid]
    parts[0].skew.x = Math.sin(time * 14) * 0.35
    parts[1].skew.x = -parts[0].skew.x
    parts[2].y = Math.sin(time * 14) * 0.5
  })
  show(Wasp, [foes.drawWings, foes.drawWasp], ([wings, wasp], time, eid) => {
    wings.scale.y = 0.7 + 0.3 * Math.sin(time * 47)
    wings.scale.x = wasp.scale.x = Transform.x[world.progress.hero] < Transform.x[eid] ? -1 : 1
  })
  show(Cannon, [foes.drawBarrel, foes.drawCarriage], ([barrel], _, eid) => {
    // It swells before a shot, and recoils after it.
    barrel.scale.y = 1 + Math.max(0, 0.4 - Cannon.reload[eid]) * 0.5
    barrel.x = Math.max(0, Cannon.reload[eid] - SECONDS_BETWEEN_SHOTS + 0.3) * 22
  })
}
