import * as tickwise from '@tickwise/loop'
import { createWorld } from 'bitecs'
import { hashOfMaths } from './maths-samples.js'

export const mathsHash = () => hashOfMaths(tickwise)

export const camera = { x: 0 }
export const loop = tickwise.createLoop(createWorld())
export const input = tickwise.createInput(loop, {
  actions: { jump: 'button', fire: 'button', block: 'button', run: 'axis', aimX: 'number', aimY: 'number' },
})
/** Every edge that a tick has seen, as `+action` and `-action`. */
export const edges = []
export const counts = { frames: 0 }

export function start() {
  document.body.style.cssText = 'margin: 0; height: 5000px'
  document.body.innerHTML = `
    <div id="view" style="position: absolute; left: 100px; top: 50px; width: 200px; height: 200px"></div>
    <div id="stick" style="position: absolute; left: 400px; top: 50px; width: 200px; height: 200px"></div>
    <input id="chat">`
  tickwise.bindKeyboard(input, { jump: 'Space', run: { negative: 'ArrowLeft', positive: 'ArrowRight' } })
  const aiming = { fire: 'primary', block: 'secondary', aimX: 'x', aimY: 'y' }
  const toWorld = ({ x, y }) => ({ x: x + camera.x, y })
  tickwise.bindPointer(input, document.getElementById('view'), aiming, { toWorld })
  tickwise.bindPointer(input, document.getElementById('stick'), { run: 'stickX' })
  loop.addSystem('fixed', () => {
    for (const action of ['jump', 'fire', 'block']) {
      if (input.pressed(action)) edges.push(`+${action}`)
      if (input.released(action)) edges.push(`-${action}`)
    }
  })
  loop.addSystem('draw', () => counts.frames++)
  loop.start()
}

/** Resolves once all input so far has reached a tick. */
export function settled() {
  const since = performance.now()
  return new Promise((resolve) => {
    let frameBefore = 0
    const remove = loop.addSystem('input', (_, { now, dt }) => {
      if (frameBefore - 1000 * dt > since + 50) resolve(remove())
      frameBefore = now
    })
  })
}

/** As in a hidden tab, no animation frames come and the page's own timers do not fire. */
export function starve() {
  globalThis.requestAnimationFrame = () => 0
  globalThis.setInterval = () => 0
  loop.start(tickwise.keepTickingDriver)
}
