import type { TickTime } from '@tickwise/loop'
import { physicsOf } from '@tickwise/physics-systems'
import { cue, type GameWorld } from '../world.js'

// In pixels and seconds.
const RUN_SPEED = 230
const GROUND_GRIP = 2400
const AIR_GRIP = 1500
/** It rises three and a half tiles. */
const JUMP_SPEED = 580
/** Five tiles. */
const OILED_JUMP_SPEED = 695
/** What is left of a rise when jump is let go. */
const HOP_SPEED = 220
const MAX_FALL_SPEED = 760
/** A jump still counts this long after the edge, or this long before landing. */
const LENIENCY = 0.1

export function steerHero(world: GameWorld, { dt }: TickTime): void {
  const { input, progress } = world
  const { Character, Hero, Velocity } = world.components
  const { hero } = progress
  if (Hero.brokenFor[hero] > 0) return
  const isPlaying = progress.wonFor < 0
  const isGrounded = Character.onGround[hero] === 1

  const run = isPlaying ? input.value('run') : 0
  const grip = (isGrounded ? GROUND_GRIP : AIR_GRIP) * dt
  Velocity.x[hero] += Math.max(-grip, Math.min(run * RUN_SPEED - Velocity.x[hero], grip))
  Velocity.y[hero] = Math.min(Velocity.y[hero], MAX_FALL_SPEED)
  if (run !== 0) Hero.facing[hero] = Math.sign(run)

  Hero.oiledFor[hero] = Math.max(0, Hero.oiledFor[hero] - dt)
  Hero.sinceLanding[hero] += dt
  if (isGrounded && Hero.grace[hero] <= 0) {
    Hero.sinceLanding[hero] = 0
    cue(world, 'land', hero)
  }
  Hero.grace[hero] = isGrounded ? LENIENCY : Hero.grace[hero] - dt
  Hero.jumpWish[hero] = isPlaying && input.pressed('jump') ? LENIENCY : Hero.jumpWish[hero] - dt

  if (Hero.jumpWish[hero] > 0 && Hero.grace[hero] > 0) {
    launchHero(world, Hero.oiledFor[hero] > 0 ? OILED_JUMP_SPEED : JUMP_SPEED)
    Hero.isJumping[hero] = 1
    cue(world, 'jump', hero)
  } else if (Hero.isJumping[hero] && !input.held('jump')) {
    Velocity.y[hero] = Math.max(Velocity.y[hero], -HOP_SPEED)
    Hero.isJumping[hero] = 0
  } else if (isGrounded && input.value('duck') > 0.7) {
    physicsOf(world).dropThrough(hero, 0.12)
  }
}

/** Sends the hero up, whatever the jump button does next. */
export function launchHero({ components, progress: { hero } }: GameWorld, speed: number): void {
  const { Character, Hero, Velocity } = components
  Velocity.y[hero] = -speed
  Hero.grace[hero] = Hero.jumpWish[hero] = Hero.isJumping[hero] = Character.onGround[hero] = 0
}
