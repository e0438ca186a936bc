import { createChannel, createInput, createLoop, createPause, registerResource } from '@tickwise/loop'
import { createCharacters, createPhysics } from '@tickwise/physics-systems'
import { createWorld } from 'bitecs'
import { onWarning } from '../../warnings.js'
import { defineComponents } from './components.js'

const actions = {
  run: 'axis',
  duck: 'axis',
  jump: 'button',
  throw: 'button',
  restart: 'button',
  menu: 'button',
  // No tick reads the rest. Rewinding is done to the simulation, from outside it, and the menu's selection is the page's.
  rewind: 'button',
  previous: 'button',
  next: 'button',
  choose: 'button',
} as const

/** What can be chosen in the pause menu. */
type Command = 'resume' | 'oil'

/** Something worth a sound or a puff of dust. */
export interface Cue {
  type:
    | 'jump'
    | 'land'
    | 'spring'
    | 'throw'
    | 'fizzle'
    | 'fire'
    | 'beat'
    | 'cog'
    | 'ruby'
    | 'lantern'
    | 'break'
    | 'splash'
    | 'crumble'
    | 'win'
  x: number
  y: number
}

/** How an attempt at the level stands. */
export const FRESH_PROGRESS = {
  /** The hero's entity. */
  hero: 0,
  score: 0,
  cogs: 0,
  rubies: 0,
  breaks: 0,
  /** Cans of oil. */
  cans: 2,
  /** On the clock, which stops at the goal. */
  seconds: 0,
  /** Where the hero comes back. */
  homeX: 0,
  homeY: 0,
  /** Seconds since the goal was reached, or −1. */
  wonFor: -1,
}

/** An empty world, with all that the systems reach through it. */
export function createGameWorld() {
  const world = createWorld()
  const loop = createLoop(world, { capacity: 4096, onWarning })
  const { Transform, Velocity } = createPhysics(loop, { unitsPerMeter: 64, gravity: { x: 0, y: 1500 } })
  const { Character } = createCharacters(loop)
  return Object.assign(world, {
    components: { ...defineComponents(loop), Transform, Velocity, Character },
    input: createInput<typeof actions, Command>(loop, { actions }),
    pause: createPause(loop),
    progress: registerResource(loop, 'progress', { ...FRESH_PROGRESS }),
    cues: createChannel<Cue>(loop, 'cues'),
  })
}

export type GameWorld = ReturnType<typeof createGameWorld>

/** Tells the presentation that something happened at an entity. */
export function cue({ cues, components: { Transform } }: GameWorld, type: Cue['type'], eid: number): void {
  cues.send({ type, x: Transform.x[eid], y: Transform.y[eid] })
}
