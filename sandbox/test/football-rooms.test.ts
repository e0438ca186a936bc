import { once } from 'node:events'
import { createServer } from 'node:net'
import { Client } from '@colyseus/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { redisPath } from '../../testing/find-program.js'
import { loadGame } from '../server/load-game.js'
import { startProgram, startServer, until } from './football-server.js'

const { build, connect, createFootball, createSession, startAutopilot, PACKET } = await loadGame()

async function join(origin, id, options) {
  const game = createFootball()
  const { roomId, transport } = await connect(origin, id)
  const hashes = new Map()
  const onConfirm = (tick, hash) => hashes.set(tick, hash)
  const session = createSession(game.history, transport, { build, timeout: 30, onConfirm, ...options })
  startAutopilot(game, () => session.player)
  game.loop.start()
  onTestFinished(game.loop.dispose)
  return { ...game, roomId, session, hashes }
}

async function expectToPlayTogether(a, b) {
  await until(() => [a, b].every(({ input }) => input.held('connected', 0) && input.held('connected', 1)))
  const tick = a.loop.tick + 90
  await until(() => a.hashes.has(tick) && b.hashes.has(tick))
  expect(a.hashes.get(tick)).toBe(b.hashes.get(tick))
  expect([a.session.reason, b.session.reason]).toEqual([undefined, undefined])
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return String(port)
}

test('a room outlasts a stale build, rubbish on the socket, and a player who leaves and returns', async () => {
  const server = await startServer()
  const a = await join(server.origin)
  const seatIsFree = (count) => until(() => server.output.split('player 1 is out').length > count)
  // Colyseus unlocks the room a moment after the referee has freed the seat.
  const retry = (attempt) => until(() => attempt().catch(() => false))

  const stale = await join(server.origin, a.roomId, { build: 'old' })
  await until(() => stale.session.reason)
  expect(stale.session.reason).toContain('a different build: the player has "old"')

  const rubbish = [
    (room) => room.sendBytes(PACKET, Uint8Array.of(200, 1)),
    (room) => room.connection.send(new Uint8Array(100_000)),
    (room) => room.send('unknown', {}),
    (room) => {
      for (let code = 0; code < 20; code++) {
        for (const rest of [[], [0xcb], [0xdb, 255, 255]])
          room.connection.send(Uint8Array.of(19 - code, ...rest))
      }
    },
  ]
  for (const [index, send] of rubbish.entries()) {
    const room = await retry(() => new Client(server.origin).joinById(a.roomId))
    room.reconnection.enabled = false
    room.onMessage('*', () => {})
    room.onError(() => {})
    send(room)
    await seatIsFree(index + 2)
  }
  expect(server.output).toContain('player 1 is out: "a malformed packet')

  const b = await retry(() => join(server.origin, a.roomId))
  await expectToPlayTogether(a, b)
  await expect(connect(server.origin, a.roomId)).rejects.toThrow('locked')
  b.session.close()
  await until(() => !a.input.held('connected', 1))
  await expectToPlayTogether(a, await retry(() => join(server.origin, a.roomId)))
})

test.skipIf(!redisPath)('with Redis, two server processes lead to one room', async () => {
  const port = await freePort()
  await startProgram(redisPath, ['--bind', '127.0.0.1', '--port', port, '--save', ''], /Ready to accept/)
  const env = { REDIS_URL: `redis://127.0.0.1:${port}` }
  const [first, second] = [await startServer(env), await startServer(env)]
  expect(first.origin).not.toBe(second.origin)
  const a = await join(first.origin)
  const b = await join(second.origin, a.roomId)
  await expectToPlayTogether(a, b)
})

test('a bad setting stops the server with the cure', async () => {
  await expect(startServer({ PORT: 'x' })).rejects.toThrow('PORT must be a whole number')
})
