import { createLoop, createRandom } from '@tickwise/loop'
import { createReferee, createSession } from '@tickwise/loop/rollback'
import { createWorld } from 'bitecs'
import { createGame } from './game.js'

export const FRAME = 1000 / 60

export const seeded = (seed) => createRandom(createLoop(createWorld(), { capacity: 2 }), { seed })

/** A referee and its players on a made-up clock and network. Times are in milliseconds, and one way. */
export function createRoom({ seed = 0, makeGame = createGame, players = 2, options = {}, ...network } = {}) {
  const random = seeded(seed)
  const truth = makeGame({ players })
  const leaves = []
  const desyncs = []
  const referee = createReferee(truth.history, {
    onLeave: (player, reason) => leaves.push({ player, reason }),
    onDesync: (desync) => desyncs.push(desync),
    ...options,
  })
  const hashes = []
  truth.history.afterTick(() => {
    hashes[truth.loop.tick] = truth.history.hash()
  })
  const peers = []
  let inFlight = []
  let now = 0

  /** The two ends of a link, whose conditions can be changed later. */
  function connect(more = {}) {
    const conditions = { latency: 0, jitter: 0, loss: 0, repeats: 0, ...network, ...more }
    const [near, far] = [0, 1].map((side) => ({
      receive() {},
      onReceive(receive) {
        this.receive = receive
      },
      send(bytes) {
        const { latency, jitter, loss, repeats } = conditions
        for (let copies = random.chance(repeats) ? 2 : 1; copies > 0; copies--) {
          const at = now + latency + random.range(-jitter, jitter)
          if (!random.chance(loss)) inFlight.push({ at, bytes, to: side ? near : far })
        }
      },
    }))
    return { near, far, conditions }
  }

  function deliver() {
    const due = inFlight.filter(({ at }) => at <= now).sort((a, b) => a.at - b.at)
    inFlight = inFlight.filter(({ at }) => at > now)
    for (const { to, bytes } of due) to.receive(bytes)
  }

  /** `script(tick)` gives the actions, and perhaps a `command`, that the player means for a tick. */
  function join({ script = () => ({}), game = makeGame({ players }), link, seat, ...more } = {}) {
    const { near, far, conditions } = connect(link)
    const peer = {
      ...game,
      conditions,
      near,
      far,
      hashes: [],
      depths: [],
      desyncs: [],
      frozen: false,
      rate: 1,
      now: 0,
    }
    referee.accept(far, seat)
    peer.session = createSession(game.history, near, {
      onConfirm(tick, hash) {
        peer.hashes[tick] = hash
      },
      onDesync: (desync) => peer.desyncs.push(desync),
      ...more,
    })
    peer.session.onRollback((depth) => peer.depths.push(depth))
    game.history.afterTick(() => {
      if (game.loop.seeking) return
      const { command, ...actions } = script(game.loop.tick + (more.inputDelay ?? 2))
      for (const name in actions) game.input.set(name, actions[name])
      if (command) game.input.send(command)
    })
    peers.push(peer)
    return peer
  }

  function run(frames) {
    for (let i = 0; i < frames; i++) {
      now += FRAME / 2
      deliver()
      referee.update(now)
      now += FRAME / 2
      deliver()
      for (const peer of peers) {
        if (peer.frozen) continue
        peer.now += FRAME * peer.rate
        peer.loop.frame(peer.now)
      }
    }
  }

  function runUntil(isDone, limit = 3000) {
    for (let frames = 0; !isDone(); frames++) {
      if (frames === limit) throw new Error(`Still waiting for ${isDone}. Left: ${JSON.stringify(leaves)}`)
      run(1)
    }
  }

  /** The ticks at which a peer confirmed another hash than the referee has. */
  const disagreements = (peer, expected = hashes) =>
    peer.hashes.flatMap((hash, tick) => (hash === expected[tick] ? [] : [tick]))

  return { truth, referee, leaves, desyncs, hashes, connect, join, run, runUntil, disagreements }
}

/** A script that changes its mind several times a second. */
export function restless(seed, length = 12_000) {
  const random = seeded(seed)
  let held = { run: 0, fire: false }
  const steps = Array.from({ length }, () => {
    if (random.chance(0.05)) held = { run: random.range(-1, 1), fire: random.chance(0.5) }
    return random.chance(0.01) ? { ...held, command: { coins: random.int(1, 9) } } : held
  })
  return (tick) => steps[tick]
}

/** Notes the ticks in which each player comes and goes, as the simulation last saw them. */
export function watchPresence({ loop, input }) {
  const ticks = []
  loop.addSystem('fixed', (_, { tick }) => {
    ticks[tick] = input.frames.flatMap((_, player) => {
      if (input.pressed('connected', player)) return [`+${player}`]
      return input.released('connected', player) ? [`-${player}`] : []
    })
  })
  return (change) => ticks.flatMap((changes, tick) => (changes.includes(change) ? [tick] : []))
}
