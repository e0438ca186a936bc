import { keepTickingDriver } from '@tickwise/loop'
import { createSession } from '@tickwise/loop/rollback'
import { byId, setText, showError, showMessage } from '../shell/page.js'
import { createApp } from '../shell/stage.js'
import { worsen } from './bad-link.js'
import { type Connection, connect } from './connect.js'
import { createFootball } from './game.js'
import { addPanel } from './panel.js'
import { present } from './present.js'

/** A hash of the simulation's code, which the football server puts in. It is empty on a site with no server. */
declare const FOOTBALL_BUILD: string

const TICKS_BETWEEN_HASHES = 60

async function joinRoom(): Promise<Connection> {
  const roomId = location.hash.slice(1)
  if (!roomId) return connect(location.origin)
  return connect(location.origin, encodeURIComponent(roomId)).catch(() => {
    showMessage('That match is full or over, so here is another.')
    return connect(location.origin)
  })
}

function showLink(roomId: string): void {
  history.replaceState(null, '', `#${roomId}`)
  const { href } = location
  Object.assign(byId('link'), { href, textContent: href })
  byId('copy').onclick = () => navigator.clipboard.writeText(href).then(() => showMessage('Copied.'))
  addEventListener('hashchange', () => location.reload())
}

async function play(): Promise<void> {
  const app = await createApp({ needsGpu: false })
  const game = createFootball()
  const { roomId, transport } = await joinRoom()
  const conditions = { latency: 0, jitter: 0, loss: 0 }
  const session = createSession(game.history, worsen(transport, conditions), {
    build: FOOTBALL_BUILD,
    timeout: 15,
    onConfirm(tick, hash) {
      if (tick % TICKS_BETWEEN_HASHES === 0) setText(byId('hash'), `tick ${tick}\n${hash}`)
    },
    onDesync({ tick, replay }) {
      const href = URL.createObjectURL(new Blob([replay.slice()]))
      Object.assign(byId('replay'), { href, download: `football-${tick}.replay`, hidden: false })
    },
    onClose: (reason) => showError('You are out of the match. Reload to rejoin. The reason:', reason),
  })
  showLink(roomId)
  addPanel(game, session, present(game, session, app), conditions)
  // For the console and for tests.
  Object.assign(globalThis, { football: { ...game, session } })
  // A hidden tab has to keep ticking, or the other player would wait for it.
  game.loop.start(keepTickingDriver)
}

if (FOOTBALL_BUILD) play().catch((error) => showError('The match cannot start.', error))
else showMessage('Football needs its server. Start it with: npm run football', 'error')
