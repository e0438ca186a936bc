import { bindKeyboard, bindPointer } from '@tickwise/loop'
import { circle, createCharacters } from '@tickwise/physics-systems'
import { addEntity } from 'bitecs'
import { Graphics } from 'pixi.js'
import { figures } from '../../props/figures.js'
import { addPad } from '../../props/pad.js'
import { nthColour, palette } from '../../props/palette.js'
import { createPlayground, showPlayground } from '../../props/playground.js'
import { addTileLevel, drawTileLevel } from '../../props/tile-level.js'
import type { Scene } from '../../scene.js'
import { HERO_RADIUS, showHeroes } from './hero.js'

const WALK_SPEED = 300

const PICTURE = String.raw`
########################
#          #           #
#          #           #
#   /\                 #
#   ##                 #
#          #           #
#          #           #
#####   ####           #
#          ######   ####
#          #           #
#                      #
#                      #
#          #    /#\    #
#   ####   #    ###    #
#          #           #
#\         #          /#
##\        #         /##
########################`

function simulate() {
  const playground = createPlayground({ actions: { x: 'axis', y: 'axis' }, gravity: { x: 0, y: 0 } })
  const { world, loop, physics, input, define, add } = playground
  const level = addTileLevel(playground, PICTURE)
  const turnstile = { type: 'kinematic', x: 880, y: 225, velocity: { angular: 0.8 } } as const
  add(figures.capsule(10, 230), { ...turnstile, tint: palette.chalk })
  // Damping stands in for the friction of the floor.
  const dragging = { linearDamping: 5, angularDamping: 5 }
  const things = [figures.box(44, 44), figures.ball(20)].map(define)
  for (let i = 0; i < 8; i++) {
    things[i % 2]({
      x: 330 + (i % 4) * 130,
      y: 530 + Math.floor(i / 4) * 46,
      ...dragging,
      tint: nthColour(i + 2),
    })
  }

  const hero = addEntity(world)
  createCharacters(loop).add(hero, { x: 140, y: 540, shape: circle(HERO_RADIUS), mass: 1 })
  loop.addSystem('fixed', function steerHero() {
    const [x, y] = [input.value('x'), input.value('y')]
    const speed = WALK_SPEED / Math.max(1, Math.sqrt(x * x + y * y))
    physics.Velocity.x[hero] = x * speed
    physics.Velocity.y[hero] = y * speed
  })
  return { ...playground, level, hero }
}

export const topDown: Scene<ReturnType<typeof simulate>> = {
  id: 'top-down',
  title: 'Character, top-down',
  caption:
    'Walk with W, A, S and D or the arrows. With no gravity everything is a wall: it slides along them, pushes what is loose, and is swept aside by the turnstile.',
  simulate,
  present(simulation, stage) {
    const { physics, input, level } = simulation
    const renderer = showPlayground(simulation, stage)
    renderer.root.addChild(drawTileLevel(new Graphics(), physics, level))
    showHeroes(renderer, simulation, 2 * HERO_RADIUS)
    bindKeyboard(input, {
      x: { negative: ['KeyA', 'ArrowLeft'], positive: ['KeyD', 'ArrowRight'] },
      y: { negative: ['KeyW', 'ArrowUp'], positive: ['KeyS', 'ArrowDown'] },
    })
    bindPointer(input, addPad(stage, 'left', 'Move'), { x: 'stickX', y: 'stickY' })
  },
}
