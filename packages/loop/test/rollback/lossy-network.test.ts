import { expect, test } from 'vitest'
import { createGame } from './game.js'
import { createRoom, restless, watchPresence } from './room.js'

const TICKS = 10_000
/** The scripts begin once everyone is in. */
const KICK_OFF = 300
/** Set ROLLBACK_SEEDS for a longer soak. */
const SEEDS = Array.from({ length: Number(process.env.ROLLBACK_SEEDS ?? 6) }, (_, seed) => seed)

test.each(SEEDS)('four peers on a bad network confirm the hashes of an offline run (seed %i)', (seed) => {
  const room = createRoom({ seed, players: 4, latency: 75, jitter: 30, loss: 0.1, repeats: 0.02 })
  const ticksOf = watchPresence(room.truth)
  const scripts = [0, 1, 2, 3].map((player) => {
    const script = restless(`${seed}.${player}`)
    return (tick) => (tick < KICK_OFF ? {} : script(tick))
  })
  const peers = scripts.map((script, player) => room.join({ script, inputDelay: player }))
  room.runUntil(() => peers.every(({ session }) => session.confirmedTick >= TICKS), 1.05 * TICKS)

  const offline = createGame({ players: 4 })
  const arrivals = scripts.map((_, player) => ticksOf(`+${player}`)[0])
  offline.input.useSource((player, tick) => {
    const { command, ...actions } = scripts[player](tick)
    const connected = tick >= arrivals[player]
    return offline.input.createFrame({ ...actions, connected }, command ? [command] : [])
  })
  const expected = [offline.history.hash()]
  while (offline.loop.tick < TICKS + 100) {
    offline.loop.step()
    expected.push(offline.history.hash())
  }

  expect(room.leaves).toEqual([])
  for (const peer of peers) {
    expect(room.disagreements(peer, expected)).toEqual([])
    expect(peer.hashes.slice(KICK_OFF, TICKS).filter(Boolean)).toHaveLength(TICKS - KICK_OFF)
    expect(peer.depths.length).toBeGreaterThan(500)
    expect(Math.max(...peer.depths)).toBeLessThanOrEqual(24)
  }
})
