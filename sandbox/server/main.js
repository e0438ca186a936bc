// Serves the sandbox and the football rooms on loopback. Processes with the same REDIS_URL share their rooms.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { Server } from '@colyseus/core'
import { RedisDriver } from '@colyseus/redis-driver'
import { RedisPresence } from '@colyseus/redis-presence'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { loadGame } from './load-game.js'
import { defineFootballRoom } from './room.js'
import { createSite } from './site.js'

const HOST = '127.0.0.1'
/** Bytes. Above the referee's own limit, so that it is the one to refuse, with a reason. */
const MAX_MESSAGE = 32_768
const REDIS_PATIENCE_MS = 10_000

function quit(message) {
  console.error(message)
  process.exit(1)
}

async function connectToRedis(url) {
  if (!/^rediss?:\/\/[^/]/.test(url)) quit('REDIS_URL must begin with redis:// or rediss:// and a host.')
  const timer = setTimeout(quit, REDIS_PATIENCE_MS, 'The Redis server at REDIS_URL does not answer.')
  const presence = new RedisPresence(url)
  await presence.exists('tickwise')
  clearTimeout(timer)
  return { presence, driver: new RedisDriver(url) }
}

const { PORT = '0', REDIS_URL } = process.env
if (!(/^\d+$/.test(PORT) && Number(PORT) <= 65_535)) {
  quit(`PORT must be a whole number from 0 to 65535, not "${PORT}".`)
}
const game = await loadGame()
const site = await createSite(game.build)
const shared = REDIS_URL ? await connectToRedis(REDIS_URL) : {}

// It listens before Colyseus starts, which has to know the port to send players here from other processes.
const http = createServer().listen(Number(PORT), HOST)
await once(http, 'listening').catch(({ message }) => quit(`${message}. Set PORT to a free port.`))
const address = `${HOST}:${http.address().port}`

const server = new Server({
  ...shared,
  transport: new WebSocketTransport({ noServer: true, maxPayload: MAX_MESSAGE }).attachToServer(http),
  publicAddress: address,
  greet: false,
  express: (app) => app.get('/', site).use(site),
})
server.define(game.ROOM_NAME, defineFootballRoom(game))
await server.serverless()
console.log(`Football is at http://${address}/football/`)
