import type { TickTime } from '@tickwise/loop'
import type { GameWorld } from '../world.js'

export function keepTime({ progress }: GameWorld, { dt }: TickTime): void {
  if (progress.wonFor < 0) progress.seconds += dt
  else progress.wonFor += dt
}
