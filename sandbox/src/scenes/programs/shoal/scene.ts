import { createLoop } from '@tickwise/loop'
import { createRenderer } from '@tickwise/render-pixi'
import { query } from 'bitecs'
import { Graphics, GraphicsContext } from 'pixi.js'
import { palette } from '../../../props/palette.js'
import type { Scene } from '../../../scene.js'
import { onWarning } from '../../../warnings.js'
import { createShoal, update } from './game.js'

const COLOURS = [palette.teal, palette.sky, palette.amber]

function simulate() {
  const world = createShoal()
  const { Position, Swimmer } = world.components

  // These take the place of the game's requestAnimationFrame.
  const loop = createLoop(world, { hz: 20, onWarning })
  const smooth = loop.interpolate(Position, { x: 'linear', y: 'linear', heading: 'angle' })
  loop.addSystem('fixed', function updateShoal(world, { dt, elapsed }) {
    world.time = { delta: dt, elapsed }
    update(world)
  })

  // These are only for the lab's timeline and files.
  loop.registerComponent('Position', Position)
  loop.registerComponent('Swimmer', Swimmer)
  return { world, loop, smooth }
}

export const shoal: Scene<ReturnType<typeof simulate>> = {
  id: 'shoal',
  title: 'An existing game',
  caption:
    'A plain bitECS game with its own Position, pipe and sprites. It adopts only the loop and interpolation, and is smooth at 20 ticks a second. See scenes/programs/shoal.',
  simulate,
  present({ world, loop, smooth }, stage) {
    const { Position } = world.components
    // The shell draws through a renderer. The game itself uses only its container.
    const renderer = createRenderer(loop, stage.app)
    stage.fit(renderer, { minX: -600, minY: -450, maxX: 600, maxY: 450 })
    const body = new GraphicsContext()
      .ellipse(0, 0, 14, 6)
      .poly([-9, 0, -22, -7, -19, 0, -22, 7])
      .fill('white')
    body.circle(8, -1, 1.6).fill('black')
    loop.onDispose(() => body.destroy())
    const sprites = Array.from(query(world, [Position]), (eid) => ({
      eid,
      sprite: renderer.root.addChild(new Graphics({ context: body, tint: COLOURS[eid % COLOURS.length] })),
    }))

    const read = (eid: number, field: keyof typeof Position) =>
      renderer.interpolate ? smooth.read(eid, field) : Position[field][eid]
    loop.addSystem('render', function drawShoal() {
      for (const { eid, sprite } of sprites) {
        sprite.position.set(read(eid, 'x'), read(eid, 'y'))
        sprite.rotation = read(eid, 'heading')
      }
    })
  },
}
