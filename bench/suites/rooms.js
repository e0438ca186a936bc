// What football costs its real server: Colyseus, WebSockets and the referees, in a process of their own.
// pnpm bench rooms [rooms] [seconds] [another checkout, which has been set up, to run beside it]
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { GAME, load } from '../../sandbox/server/compile.js'
import { mean, median, rounded } from '../statistics.js'

const NETWORKS = {
  loopback: { latency: 0, jitter: 0, loss: 0 },
  '150 ms, 30 ms jitter, 10% loss': { latency: 75, jitter: 30, loss: 0.1 },
}
const TURNS = 5
/** A small game's code is still being optimised for this long. */
const WARM_UP_MS = 30_000
const ANSWER_WITH_CPU_TIME = "process.on('message', () => process.send(process.cpuUsage()))"

/** Every server meets the same autopilots and the same bad links, which are this checkout's. */
const own = await load(GAME)

/** A checkout's game, and `connect(origin, roomId)`, which gives a room's id and a transport. */
async function loadPlayers(checkout) {
  const open = (file) => import(pathToFileURL(resolve(checkout, 'sandbox/server', file)))
  // Release 0.1.0 has load-game.js, and a `connect` of its own.
  const compiler = await open('compile.js').catch(() => open('load-game.js'))
  const football = await (compiler.loadGame?.() ?? compiler.load(compiler.GAME))
  async function connect(origin, id) {
    let roomId
    const choice = { name: football.ROOM_NAME, roomId: id, onRoom: (given) => (roomId = given) }
    const transport = await football.connectToRoom(new football.Client(origin), choice)()
    return { roomId, transport }
  }
  return { connect, ...football }
}

async function startServer(checkout, rooms) {
  const limits = { MAX_ROOMS: String(rooms), ROOMS_PER_ADDRESS: String(rooms) }
  const child = fork(resolve(checkout, 'sandbox/server/main.js'), {
    env: { ...process.env, ...limits, PORT: '0', REDIS_URL: '', NODE_ENV: 'production' },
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
function addPlayer(football, transport, conditions) {
  const counts = { up: 0, down: 0, packets: 0 }
  function count(direction, bytes) {
    counts[direction] += bytes.length
    counts.packets++
    return bytes
  }
  // Each is counted as it is sent, whether or not it is then lost.
  const onReceive = (receive) => transport.onReceive((bytes) => receive(count('down', bytes)))
  const link = own.worsen({ ...transport, onReceive }, conditions)
  const game = football.createFootball()
  const counted = Object.assign(Object.create(link), { send: (bytes) => link.send(count('up', bytes)) })
  const session = football.createSession(game.history, counted, { build: football.build, timeout: 15 })
  own.startAutopilot(game, () => session.player)
  return { loop: game.loop, session, counts }
}

/** A checkout's server, with players in all its rooms. `read` gives its running totals. */
async function fillServer(checkout, rooms, conditions) {
  const football = await loadPlayers(checkout)
  const server = await startServer(checkout, rooms)
  const players = []
  const frames = setInterval(() => {
    for (const { loop } of players) loop.advance(performance.now())
  }, 1000 / 60)

  async function read() {
    const out = players.find(({ session }) => session.status !== 'playing')
    if (out) throw new Error(`A player is not playing: ${out.session.reason}`)
    const each = (name) => mean(players.map(({ counts }) => counts[name]))
    return {
      cpu: await server.cpuSeconds(),
      time: performance.now() / 1000,
      ticks: mean(players.map(({ session }) => session.confirmedTick)),
      up: each('up'),
      down: each('down'),
      packets: each('packets'),
    }
  }

  function stop() {
    clearInterval(frames)
    for (const { loop } of players) loop.dispose()
    server.stop()
  }

  try {
    while (players.length < 2 * rooms) {
      const host = await football.connect(server.origin)
      const guest = await football.connect(server.origin, host.roomId)
      for (const { transport } of [host, guest]) players.push(addPlayer(football, transport, conditions))
    }
  } catch (error) {
    stop()
    throw error
  }
  return { read, stop }
}

/** The figures of each server, over the same few seconds. */
async function measure(servers, rooms, seconds) {
  const readAll = () => Promise.all(servers.map(({ read }) => read()))
  const before = await readAll()
  await sleep(1000 * seconds)
  const after = await readAll()
  const rate = (i, field) => (after[i][field] - before[i][field]) / (after[i].time - before[i].time)
  return servers.map((_, i) => ({
    'ticks/s': rate(i, 'ticks'),
    'rooms a core': rooms / rate(i, 'cpu'),
    '÷ the last server': rate(servers.length - 1, 'cpu') / rate(i, 'cpu'),
    'bytes/s up': rate(i, 'up'),
    'bytes/s down': rate(i, 'down'),
    'packets/s, both ways': rate(i, 'packets'),
  }))
}

const mediansOf = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rounded(median(rows.map((row) => row[key])))]))

export async function run([roomCount = '20', seconds = '5', other]) {
  const rooms = Number(roomCount)
  if (!(Number.isInteger(rooms) && rooms > 0 && seconds > 0))
    throw new Error('Give the rooms and the seconds.')
  const checkouts = { this: fileURLToPath(new URL('../..', import.meta.url)), ...(other && { other }) }
  const conditions = { ...NETWORKS.loopback }
  const servers = []
  const table = {}
  try {
    for (const checkout of Object.values(checkouts))
      servers.push(await fillServer(checkout, rooms, conditions))
    for (const [network, its] of Object.entries(NETWORKS)) {
      Object.assign(conditions, its)
      await sleep(WARM_UP_MS)
      const turns = []
      while (turns.length < TURNS) turns.push(await measure(servers, rooms, seconds))
      for (const [i, name] of Object.keys(checkouts).entries())
        table[`${network}: ${name}`] = mediansOf(turns.map((rows) => rows[i]))
    }
  } finally {
    for (const { stop } of servers) stop()
  }
  console.log(`${rooms} rooms of two players. Rooms a core is the rooms over the server's share of one core.`)
  console.log('Traffic is for one player, without the headers of Colyseus, WebSocket, TCP and IP.')
  console.log(
    `Each is the median of ${TURNS} turns. Well under 60 ticks/s, the machine is too busy for them to count.`,
  )
  console.table(table)
}
