import type { GameWorld } from '../world.js'

/** Seconds that a can of oil lasts. */
export const OIL_TIME = 10

/** Whether a can would be of any use. */
export function canOil({ components: { Hero }, progress }: GameWorld): boolean {
  const { hero, cans, wonFor } = progress
  return cans > 0 && wonFor < 0 && Hero.oiledFor[hero] === 0 && Hero.brokenFor[hero] === 0
}

/** Opens and closes the pause menu, and does what is chosen in it. It runs while the game is paused. */
export function obeyMenu(world: GameWorld): void {
  const { input, pause, progress } = world
  if (input.pressed('menu')) pause.toggle()
  for (const command of input.commands()) {
    if (command === 'resume') pause.set(false)
    if (command === 'oil' && canOil(world)) {
      progress.cans--
      world.components.Hero.oiledFor[progress.hero] = OIL_TIME
    }
  }
}
