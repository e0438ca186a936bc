import { expect, test } from 'vitest'
import { createRoom } from '../../packages/loop/test/rollback/room.js'
import { startAutopilot } from '../src/football/autopilot.js'
import { createFootball } from '../src/football/game.js'
import { PITCH } from '../src/football/pitch.js'

test('three goals win a match, and the next starts from nil', () => {
  const game = createFootball()
  const { loop, input, match, history } = game
  history.syncTest()
  input.set('connected', false, 1)
  startAutopilot(game, () => 0)
  const scores = ['0,0']
  for (let frame = 0; frame < 3000 && scores.length < 5; frame++) {
    loop.frame((1000 * frame) / 60)
    if (String(match.score) !== scores.at(-1)) scores.push(String(match.score))
  }
  expect(scores).toEqual(['0,0', '1,0', '2,0', '3,0', '0,0'])
})

test('with physics on a bad network, and a player who comes and goes, every confirmed hash agrees', () => {
  const room = createRoom({ makeGame: createFootball, latency: 75, jitter: 30, loss: 0.1 })
  const { Transform, ball, history, moments } = room.truth
  const kicks = moments.frameReader()
  history.afterTick(() => expect(Math.abs(Transform.y[ball])).toBeLessThan(PITCH.width / 2))
  function join() {
    const peer = room.join()
    startAutopilot(peer, () => peer.session.player)
    room.run(500)
    return peer
  }
  const peers = [join(), join()]
  peers[1].session.close()
  room.run(60)
  peers.push(join())
  room.run(1000)
  expect(room.leaves).toEqual([{ player: 1, reason: 'the player left' }])
  expect(peers.flatMap((peer) => room.disagreements(peer))).toEqual([])
  expect(peers[2].depths.length).toBeGreaterThan(50)
  expect(kicks.read().length).toBeGreaterThan(5)
})
