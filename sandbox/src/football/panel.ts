import type { Session } from '@tickwise/loop/rollback'
import { easeCorrections, type Renderer } from '@tickwise/render-pixi'
import { Pane } from 'tweakpane'
import { Plot } from '../lab/plots.js'
import { palette } from '../props/palette.js'
import { byId, setText } from '../shell/page.js'
import { startAutopilot } from './autopilot.js'
import type { Conditions } from './bad-link.js'
import type { Football } from './game.js'

const FRAMES_BETWEEN_READOUTS = 15

/** Adds the sliders that make the network worse, and the plots that show what comes of it. */
export function addPanel(game: Football, session: Session, renderer: Renderer, conditions: Conditions): void {
  const pane = new Pane({ container: byId('controls') })
  pane.addBinding(conditions, 'latency', { label: 'latency, ms', min: 0, max: 500, step: 10 })
  pane.addBinding(conditions, 'jitter', { label: 'jitter, ms', min: 0, max: 100, step: 5 })
  pane.addBinding(conditions, 'loss', { label: 'loss, %', min: 0, max: 50, step: 1 })

  function addSwitch(label: string, isOn: boolean, start: () => () => void) {
    let stop = isOn ? start() : undefined
    pane.addBinding({ isOn }, 'isOn', { label }).on('change', ({ value }) => {
      stop?.()
      stop = value ? start() : undefined
    })
  }
  addSwitch('easing', true, () => easeCorrections(renderer, session))
  addSwitch('autopilot', false, () => startAutopilot(game, () => session.player))

  const rollbacks = new Plot('rollback depth', palette.amber, 12)
  const guesses = new Plot('unconfirmed', palette.sky, 24)
  const roundTrip = new Plot('round trip', palette.teal, 200, 'dots')
  let depth = 0
  let frames = 0
  session.onRollback((ticks) => {
    depth = Math.max(depth, ticks)
  })
  game.loop.addSystem('render', function drawPlots(_, { tick }) {
    rollbacks.push(depth)
    guesses.push(tick - session.confirmedTick)
    roundTrip.push(1000 * session.roundTrip)
    depth = 0
    for (const plot of [rollbacks, guesses, roundTrip]) plot.draw()
    if (frames++ % FRAMES_BETWEEN_READOUTS > 0) return
    setText(rollbacks.readout, `up to ${Math.max(...rollbacks.samples)} ticks`)
    setText(guesses.readout, `${guesses.latest} ticks`)
    setText(roundTrip.readout, `${roundTrip.latest.toFixed(0)} ms`)
  })
}
