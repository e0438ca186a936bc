import type { History } from '@tickwise/loop/history'
import type { Vector } from '@tickwise/physics-systems'
import { type Game, shot } from './game.js'

const MAX_TICKS = 240

export interface Forecast {
  /** Where the ball will be after each tick. */
  path: Vector[]
  /** How many ticks old it will be at the first of those. */
  age: number
  /** The places of the pegs that it will strike. */
  strikes: Vector[]
}

/** Plays the game ahead: with a shot at this angle in the next tick, or else with the ball that is in flight. */
export function forecast(game: Game, history: History, angle: number | undefined): Forecast {
  const { loop, physics, input, Ball, Peg, ball } = game
  const placeOf = (eid: number) => ({ x: physics.Transform.x[eid], y: physics.Transform.y[eid] })
  const pegs = loop.query([Peg]).map((eid) => ({ eid, place: placeOf(eid) }))

  return history.speculate(() => {
    if (angle !== undefined) input.send(shot(angle))
    loop.step()
    const age = loop.tick - Ball.firedAt[ball()]
    const path: Vector[] = []
    for (; ball() && path.length < MAX_TICKS; loop.step()) path.push(placeOf(ball()))
    const left = loop.query([Peg])
    return { path, age, strikes: pegs.filter(({ eid }) => !left.includes(eid)).map(({ place }) => place) }
  })
}
