import { createLoop, registerResource } from '@tickwise/loop'
import { createRenderer } from '@tickwise/render-pixi'
import { createWorld } from 'bitecs'
import { Graphics } from 'pixi.js'
import type { Scene } from '../../scene.js'
import { onWarning } from '../../warnings.js'
import { drawRig, faultsOf, PANEL } from './panel.js'
import { createRig, type Rig, stepRig } from './rig.js'

const TITLES = [
  '1. A sixtieth of a second each frame',
  '2. However long the frame took',
  '3. A fixed step',
  '4. A fixed step, interpolated',
]
const GAP = 20

function simulate() {
  const loop = createLoop(createWorld(), { hz: 15, onWarning })
  const current = registerResource(loop, 'rig', createRig())
  const previous = registerResource(loop, 'previousRig', createRig())
  loop.addSystem('fixed', function stepFixedRig(_, { dt }) {
    Object.assign(previous, current)
    stepRig(current, dt)
  })
  return { loop, current, previous }
}

function blend(previous: Rig, current: Rig, alpha: number): Rig {
  const mix = (field: keyof Rig) => previous[field] * (1 - alpha) + current[field] * alpha
  return { ...current, clock: mix('clock'), weight: mix('weight'), ball: mix('ball') }
}

export const whyFixedStep: Scene<ReturnType<typeof simulate>> = {
  id: 'why-a-fixed-step',
  title: 'Why a fixed step',
  caption:
    'The same toys in four loops, under the same lag. The first keeps the wrong time, the second blows up and tunnels, the third is right but stutters, and the fourth is the cure.',
  trouble: { lag: 200, jitter: 0 },
  simulate,
  present({ loop, current, previous }, stage) {
    const renderer = createRenderer(loop, stage.app)
    const [maxX, maxY] = [PANEL.width + 1.5 * GAP, PANEL.height + 1.5 * GAP]
    stage.fit(renderer, { minX: -maxX, minY: -maxY, maxX, maxY })
    const panels = TITLES.map((title, i) => {
      const x = ((i % 2) - 0.5) * (PANEL.width + GAP)
      const y = (Math.floor(i / 2) - 0.5) * (PANEL.height + GAP)
      stage.label(title, x, y - 182).className = 'heading'
      const faults = stage.label('', x, y + 188)
      faults.className = 'fault'
      return { pen: renderer.root.addChild(new Graphics({ x, y })), faults }
    })

    // These two are stepped by frames, so no history can hold them. They start again from the fixed rig.
    const [perFrame, variable] = [{ ...current }, { ...current }]
    loop.onRestore(() => {
      Object.assign(perFrame, current)
      Object.assign(variable, current)
    })

    loop.addSystem('render', function drawPanels(_, { gameDelta, elapsed, alpha, dt }) {
      if (gameDelta > 0) {
        stepRig(perFrame, loop.timeScale / 60)
        stepRig(variable, gameDelta)
      }
      const seconds = elapsed + alpha * dt
      const rigs = [
        perFrame,
        variable,
        current,
        renderer.interpolate ? blend(previous, current, alpha) : current,
      ]
      panels.forEach(({ pen, faults }, i) => {
        drawRig(pen.clear(), rigs[i], seconds)
        faults.textContent = faultsOf(rigs[i], seconds)
      })
    })
  },
}
