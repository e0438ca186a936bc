import { cos } from '@tickwise/loop'
import { figures, ring } from '../../props/figures.js'
import { hue, nthColour, palette } from '../../props/palette.js'
import { createPlayground, showPlayground } from '../../props/playground.js'
import type { Scene } from '../../scene.js'

const LINKS = 80

/** A valley with a hump in the middle, for `along` from -1 to 1. */
const valley = (along: number) => ({
  x: 600 + 550 * along,
  y: 850 - 330 * along * along * along * along - 14 * (1 + cos(2 * Math.PI * along)),
})

function simulate() {
  const playground = createPlayground()
  const { define, add, every, keepFor, label } = playground
  const corners = Array.from({ length: LINKS + 1 }, (_, i) => valley((2 * i) / LINKS - 1))
  add(figures.chain(corners), { type: 'static', friction: 0, tint: palette.chalk })
  label(`a chain of ${LINKS} links, with no friction`, 600, 876)

  const sledge = define(figures.box(56, 26))
  every(1.1, function launchSledge(round) {
    const { x, y } = valley(-0.96)
    // They pass through each other.
    keepFor(
      6,
      sledge({ x: x + 14, y: y - 8, rotation: 1.12, friction: 0, layer: 2, mask: 1, tint: nthColour(round) }),
    )
  })

  const lobed = ring(90, (i) => 235 + 32 * cos((2 * Math.PI * 5 * i) / 90))
  const turning = { type: 'kinematic', x: 600, y: 320, velocity: { angular: 0.6 } } as const
  add(figures.chain(lobed, true), { ...turning, tint: palette.chalk })
  label('a loop', 600, 250)
  const grains = [figures.ball(10), figures.box(19, 19)].map(define)
  for (let i = 0; i < 132; i++) {
    grains[i % 2]({ x: 480 + (i % 11) * 24, y: 190 + Math.floor(i / 11) * 24, tint: hue(i / 160) })
  }
  return playground
}

export const chains: Scene<ReturnType<typeof simulate>> = {
  id: 'chains',
  title: 'Chains and loops',
  caption:
    'Square-cornered sledges cross every join of the ground without catching on one, and a turning loop keeps its contents in.',
  simulate,
  present: showPlayground,
}
