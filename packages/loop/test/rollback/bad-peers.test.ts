import { expect, test } from 'vitest'
import { writeValue } from '../../src/encoding/writer.js'
import { Violation } from '../../src/rollback/wire/bytes.js'
import { readPacket, writePacket } from '../../src/rollback/wire/packets.js'
import { createRoom, restless, seeded } from './room.js'

/** A room in which all that player 1 sends goes through `tamper`, which returns the packets to send in its place. */
function withBadPeer(tamper, settings) {
  const room = createRoom({ latency: 20, options: { timeout: 1 }, ...settings })
  const [good, bad] = [1, 2].map((seed) => room.join({ script: restless(seed, 2000) }))
  room.run(40)
  const { send } = bad.near
  bad.near.send = (bytes) => {
    for (const packet of tamper(bytes)) send(packet)
  }
  return { room, good, bad }
}

function expectToGoOn(room, good) {
  const { confirmedTick: confirmed } = good.session
  room.run(60)
  expect(good.session.confirmedTick - confirmed).toBeGreaterThan(45)
  expect([good.session.status, room.disagreements(good)]).toEqual(['playing', []])
}

const editing = (edit) => (bytes) => {
  const packet = readPacket(bytes)
  return [packet.type === 'report' ? writePacket({ ...packet, ...edit(packet) }) : bytes]
}
const withFrame = (bytes) =>
  editing(({ input }) => ({ input: { ...input, runs: input.runs.map(({ ticks }) => ({ ticks, bytes })) } }))
const withCommands = (commands) => withFrame(Uint8Array.of(8, ...writeValue('commands', commands)))
const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth))

test.each([
  ['malformed packet: it ends too soon', (bytes) => [bytes.subarray(0, 5)]],
  ['malformed packet: more follows', (bytes) => [Uint8Array.of(...bytes, 0)]],
  ['malformed packet: it is not a Uint8Array', () => ['hello']],
  ['malformed packet: an input frame starts with 255', withFrame(Uint8Array.of(255))],
  ['malformed packet: it has an empty frame', withFrame(new Uint8Array(0))],
  ['a command is over 64 deep', withCommands([nested(65)])],
  ['it is not a list', withCommands({ length: 1 })],
  ['it claims 4000 bytes of arrays', withCommands([new Uint8Array(4000)])],
  ['ticks that were never sent', editing(({ acks }) => ({ acks: acks.map((ack) => ack + 1000) }))],
  ['leaves out some ticks', editing(({ input }) => ({ input: { ...input, first: input.first + 15 } }))],
  ['an oversized packet: 20000 bytes', () => [new Uint8Array(20_000)]],
  ['flooding: over 250 packets', (bytes) => Array(100).fill(bytes)],
  ['flooding: too many bytes', withCommands(['x'.repeat(1000)])],
  ['input for player 0 from player 1', editing(() => ({ player: 0 }))],
  ['input far ahead', editing(({ input }) => ({ input: { ...input, first: 2 ** 40 } }))],
  ['holding up the game', editing(() => ({ input: { first: 0, runs: [] } }))],
])('a peer is dropped for "%s", and the room goes on', (reason, tamper) => {
  const { room, good, bad } = withBadPeer(tamper)
  room.runUntil(() => bad.session.status === 'closed', 200)
  expect(room.leaves).toEqual([{ player: 1, reason: expect.stringContaining(reason) }])
  expect(bad.session.reason).toBe(room.leaves[0].reason)
  expectToGoOn(room, good)
})

test('a peer whose clock races cannot rush the game, or get the other player dropped', () => {
  const room = createRoom()
  const good = room.join()
  room.join().rate = 3
  room.run(600)
  const { tick } = good.loop
  room.run(600)
  expect((good.loop.tick - tick) / 600).toBeLessThan(1.3)
  expect(room.leaves).toEqual([])
})

test('a peer that never finishes joining loses its seat', () => {
  const room = createRoom({ options: { timeout: 0.5 } })
  const good = room.join()
  const { near } = room.join()
  const { send } = near
  near.send = (bytes) =>
    readPacket(bytes).type === 'hello'
      ? send(bytes)
      : send(writePacket({ type: 'want', transfer: 0, chunks: [0, 9e9] }))
  room.run(200)
  expect(room.leaves).toEqual([{ player: 1, reason: 'taking too long over a transfer' }])
  expectToGoOn(room, good)
})

test("a room's memory does not grow with what bad peers send", () => {
  const room = createRoom()
  const good = room.join()
  function besiege(rounds) {
    for (let i = 0; i < rounds; i++) {
      const { far } = room.connect()
      room.referee.accept(far)
      for (let j = 0; j < 20; j++) far.receive(new Uint8Array(16_000).fill(j))
      room.run(1)
    }
    gc()
    gc()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  }
  const before = besiege(100)
  // 320 MB in all.
  expect(besiege(1000) - before).toBeLessThan(5e6)
  expectToGoOn(room, good)
})

function tryToRead(bytes) {
  try {
    return readPacket(bytes)
  } catch (error) {
    if (!(error instanceof Violation)) throw error
  }
}

function mutate(bytes, random) {
  const list = [...bytes]
  for (let edits = random.int(1, 3); edits > 0; edits--) {
    const added = random.pick([
      [],
      [random.int(0, 255)],
      [random.pick([0, 1, 127, 128, 255])],
      [255, 255, 127],
    ])
    list.splice(random.int(0, list.length), random.int(0, 1), ...added)
  }
  return Uint8Array.from(list)
}

test('the packet reader refuses damaged packets, or reads what it could have written', () => {
  const room = createRoom()
  const { near, session } = room.join({ script: restless(1) })
  const samples = []
  for (const name of ['send', 'receive']) {
    const pass = near[name]
    near[name] = (bytes) => samples.push(bytes) && pass(bytes)
  }
  room.run(20)
  session.close()
  samples.push(writePacket({ type: 'want', transfer: 0, chunks: [1, 2] }))
  expect(new Set(samples.map((bytes) => readPacket(bytes).type)).size).toBe(6)

  const random = seeded(1)
  let read = 0
  for (let i = 0; i < 20_000; i++) {
    const packet = tryToRead(mutate(random.pick(samples), random))
    if (!packet) continue
    expect(readPacket(writePacket(packet))).toEqual(packet)
    read++
  }
  expect(read).toBeGreaterThan(500)
})

test('no damaged packet from a peer harms the referee or the other player', () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed)
    // Only what gets past the reader, to try the checks behind it.
    const { room, good } = withBadPeer((bytes) => {
      const damaged = mutate(bytes, random)
      return [tryToRead(damaged) ? damaged : bytes]
    })
    room.run(100)
    expect(room.leaves.filter(({ player }) => player === 0)).toEqual([])
    room.referee.drop(1, 'enough')
    room.run(10)
    expectToGoOn(room, good)
  }
})

test('no damaged packet from the referee makes a frame throw', () => {
  let closed = 0
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed)
    const room = createRoom()
    const { near, session, loop } = room.join({ script: restless(seed, 2000) })
    const { receive } = near
    near.receive = (bytes) => receive(random.chance(0.2) ? mutate(bytes, random) : bytes)
    room.run(60)
    expect(loop.error).toBeUndefined()
    if (session.reason) closed++
  }
  expect(closed).toBeGreaterThan(50)
})
