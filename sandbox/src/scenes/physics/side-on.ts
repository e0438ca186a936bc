import { bindKeyboard, bindPointer, cos } from '@tickwise/loop'
import { capsule, createCharacters } from '@tickwise/physics-systems'
import { addEntity } from 'bitecs'
import { figures, points } from '../../props/figures.js'
import { addPad } from '../../props/pad.js'
import { palette } from '../../props/palette.js'
import { createPlayground, FLOOR, type Playground, showPlayground } from '../../props/playground.js'
import type { Scene } from '../../scene.js'
import { HERO_RADIUS, showHeroes } from './hero.js'

const HERO_HEIGHT = 58
const RUN_SPEED = 320
const JUMP_SPEED = 820

function buildCourse({ loop, physics, define, add, wall, room, label }: Playground) {
  room()
  const hill = points(0, 0, 0, -20, 40, -20, 40, -40, 80, -40, 80, -60, 120, -60, 120, -80, 200, -80, 360, 0)
  add(figures.polygon(hill), { type: 'static', x: 210, y: FLOOR })
  label('steps', 240, 765)
  label('a slope', 520, 790)
  add(figures.polygon(points(0, 0, 120, -220, 120, 0)), { type: 'static', x: 1040, y: FLOOR })
  label('too steep', 1040, 730)
  const crate = define(figures.box(44, 44))
  for (const x of [680, 760]) crate({ x, y: FLOOR - 22, density: 0.5, tint: palette.coral })

  for (const y of [660, 530, 400]) wall(300, y, 200, 8, { oneWay: true, tint: palette.teal })
  label('one-way', 300, 555)
  wall(1020, 410, 280, 20, { surfaceSpeed: -120, tint: palette.sky })
  label('a belt', 1020, 442)
  wall(300, 210, 200, 20)
  label('a ceiling', 300, 180)

  const mover = define(figures.box(130, 16, 4))
  const moving = { type: 'kinematic', tint: palette.chalk } as const
  const ferry = mover({ x: 480, y: 404, ...moving })
  const lift = mover({ x: 890, y: 760, ...moving })
  loop.addSystem('fixed', function movePlatforms(_, { dt, elapsed }) {
    const swing = cos(0.9 * (elapsed + dt))
    physics.moveTo(ferry, { x: 640 - 160 * swing })
    physics.moveTo(lift, { y: 650 + 110 * swing })
  })
}

function simulate() {
  const actions = { run: 'axis', jump: 'button', drop: 'axis' } as const
  const playground = createPlayground({ actions, gravity: { x: 0, y: 2000 } })
  const { world, loop, physics, input } = playground
  buildCourse(playground)
  const { add, Character } = createCharacters(loop)
  const hero = addEntity(world)
  add(hero, { x: 110, y: 800, shape: capsule(HERO_RADIUS, HERO_HEIGHT), mass: 1 })

  loop.addSystem('fixed', function steerHero() {
    physics.Velocity.x[hero] = RUN_SPEED * input.value('run')
    if (input.pressed('jump') && Character.onGround[hero]) physics.Velocity.y[hero] = -JUMP_SPEED
    if (input.value('drop') > 0.8) physics.dropThrough(hero)
  })
  return { ...playground, hero, Character }
}

export const sideOn: Scene<ReturnType<typeof simulate>> = {
  id: 'side-on',
  title: 'Character, side-on',
  caption:
    'Run with A and D or the arrows, jump with Space, and drop through a ledge with S. It climbs steps and slopes, rides platforms and pushes crates.',
  simulate,
  present(simulation, stage) {
    const { loop, input, hero, Character } = simulation
    showHeroes(showPlayground(simulation, stage), simulation, HERO_HEIGHT)
    bindKeyboard(input, {
      run: { negative: ['KeyA', 'ArrowLeft'], positive: ['KeyD', 'ArrowRight'] },
      jump: ['Space', 'KeyW', 'ArrowUp'],
      drop: ['KeyS', 'ArrowDown'],
    })
    bindPointer(input, addPad(stage, 'left', 'Move'), { run: 'stickX', drop: 'stickY' })
    bindPointer(input, addPad(stage, 'right', 'Jump'), { jump: 'primary' })

    const label = stage.label('', 760, 110)
    label.className = 'heading'
    loop.addSystem('render', function showFlags() {
      const raised = (['onGround', 'onWall', 'onCeiling'] as const).filter((flag) => Character[flag][hero])
      label.textContent = raised.join(' · ') || 'in the air'
    })
  },
}
