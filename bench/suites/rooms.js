// What football costs its real server: Colyseus, WebSockets and the referees, in a process of their own.
// pnpm bench rooms [rooms] [seconds]
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { loadGame } from '../../sandbox/server/load-game.js'
import { mean, rounded, sum } from '../statistics.js'

const NETWORKS = {
  loopback: { latency: 0, jitter: 0, loss: 0 },
  '150 ms, 30 ms jitter, 10% loss': { latency: 150, jitter: 30, loss: 10 },
}
const WARM_UP_MS = 5000
const ANSWER_WITH_CPU_TIME = "process.on('message', () => process.send(process.cpuUsage()))"

async function startServer() {
  const child = fork(new URL('../../sandbox/server/main.js', import.meta.url), {
    env: { ...process.env, PORT: '0', REDIS_URL: '', NODE_ENV: 'production' },
    execArgv: ['--import', `data:text/javascript,${ANSWER_WITH_CPU_TIME}`],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  })
  const [greeting] = await once(child.stdout, 'data')
  return {
    origin: String(greeting).match(/http:\/\/[^/]+/)[0],
    async cpuSeconds() {
      child.send('')
      const [{ user, system }] = await once(child, 'message')
      return (user + system) / 1e6
    },
    stop: () => child.kill('SIGKILL'),
  }
}

/** A player on autopilot, which counts what it sends and receives. */
async function addPlayer(football, origin, conditions) {
  const { transport } = await football.connect(origin)
  const counts = { up: 0, down: 0, packets: 0 }
  function count(direction, bytes) {
    counts[direction] += bytes.length
    counts.packets++
    return bytes
  }
  const link = football.worsen(transport, conditions)
  // Each is counted as it is sent, whether or not it is then lost.
  const { onReceive } = transport
  transport.onReceive = (receive) => onReceive((bytes) => receive(count('down', bytes)))
  const game = football.createFootball()
  const counted = { ...link, send: (bytes) => link.send(count('up', bytes)) }
  const session = football.createSession(game.history, counted, { build: football.build })
  football.startAutopilot(game, () => session.player)
  return { loop: game.loop, session, counts }
}

export async function run([roomCount = '20', seconds = '10']) {
  const rooms = Number(roomCount)
  if (!(Number.isInteger(rooms) && rooms > 0 && seconds > 0))
    throw new Error('Give the rooms and the seconds.')
  const football = await loadGame()
  const server = await startServer()
  const conditions = { ...NETWORKS.loopback }
  const players = []
  const frames = setInterval(() => {
    for (const { loop } of players) loop.advance(performance.now())
  }, 1000 / 60)

  async function read() {
    const total = (name) => sum(players.map(({ counts }) => counts[name]))
    return {
      cpu: await server.cpuSeconds(),
      time: performance.now() / 1000,
      ticks: mean(players.map(({ session }) => session.confirmedTick)),
      up: total('up'),
      down: total('down'),
      packets: total('packets'),
    }
  }

  const rows = {}
  try {
    while (players.length < 2 * rooms) players.push(await addPlayer(football, server.origin, conditions))
    for (const [name, network] of Object.entries(NETWORKS)) {
      Object.assign(conditions, network)
      await sleep(WARM_UP_MS)
      const before = await read()
      await sleep(1000 * seconds)
      const after = await read()
      const out = players.find(({ session }) => session.status !== 'playing')
      if (out) throw new Error(`A player is not playing: ${out.session.reason}`)
      const rate = (field) => (after[field] - before[field]) / (after.time - before.time)
      rows[name] = {
        'ticks/s': rounded(rate('ticks')),
        'rooms a core': rounded(rooms / rate('cpu')),
        'bytes/s up': rounded(rate('up') / players.length),
        'bytes/s down': rounded(rate('down') / players.length),
        'packets/s, both ways': rounded(rate('packets') / players.length),
      }
    }
  } finally {
    clearInterval(frames)
    server.stop()
  }
  console.log(`${rooms} rooms of two players. Rooms a core is the rooms over the server's share of one core.`)
  console.log('Traffic is for one player, without the headers of Colyseus, WebSocket, TCP and IP.')
  console.log('Well under 60 ticks/s, the machine is too busy for the figures to count.')
  console.table(rows)
}
