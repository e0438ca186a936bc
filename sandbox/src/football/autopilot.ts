import { type Football, REACH } from './game.js'
import { PITCH, sideOf } from './pitch.js'

/** Plays for a player as one more device would: gets behind the ball, and kicks it at the goal. Returns its end. */
export function startAutopilot(
  { loop, input, Transform, Footballer, ball }: Football,
  player: () => number | undefined,
) {
  const device = input.connect()
  let isKicking = false

  const stop = loop.addSystem('input', function autopilot() {
    const eid = loop.query([Footballer]).find((each) => Footballer.player[each] === player())
    if (!eid) return
    const { x, y } = Transform
    const aim = Math.atan2(-y[ball], -sideOf(Footballer.player[eid]) * (PITCH.length / 2 + 30) - x[ball])
    const bearing = Math.atan2(y[ball] - y[eid], x[ball] - x[eid])
    const distance = Math.hypot(x[ball] - x[eid], y[ball] - y[eid])
    const error = Math.atan2(Math.sin(bearing - aim), Math.cos(bearing - aim))
    // The worse its angle, the wider it goes round the ball.
    const detour = Math.max(-1.5, Math.min(1.5, 1.5 * error)) * Math.min(1, (1.6 * REACH) / distance)
    device.set('runX', Math.round(4 * Math.cos(bearing + detour)) / 4)
    device.set('runY', Math.round(4 * Math.sin(bearing + detour)) / 4)
    const isByWall =
      Math.abs(y[ball]) > PITCH.width / 2 - REACH || Math.abs(x[ball]) > PITCH.length / 2 - REACH
    isKicking = !isKicking && distance < REACH && (Math.abs(error) < 0.25 || isByWall)
    device.set('kick', isKicking)
  })

  return () => {
    stop()
    device.disconnect()
  }
}
