import { createDebugOverlay, rendererOf } from '@tickwise/render-pixi'
import { Pane } from 'tweakpane'
import { byId } from '../shell/page.js'
import type { Run } from './run.js'
import { settings, UNCAPPED } from './settings.js'

const whole = (value: number) => value.toFixed(0)

function createPane({ scene, simulation }: Run, restart: (count: number) => void): Pane {
  const { loop, physics } = simulation
  const pane = new Pane({ container: byId('controls') })
  if (scene.count) {
    const { label, min, max, step } = scene.count
    pane
      .addBinding(settings, 'count', { label, min, max, step, format: whole })
      // Later, because Tweakpane goes on using the slider that a restart disposes of.
      .on('change', ({ last, value }) => last && queueMicrotask(() => restart(value)))
  }
  pane
    .addBinding(settings, 'hz', { label: 'tick rate', min: 5, max: 240, step: 1 })
    .on('change', ({ value }) => {
      loop.hz = value
    })
  const formatCap = (fps: number) => (fps < UNCAPPED ? whole(fps) : 'off')
  pane.addBinding(settings, 'maxFps', {
    label: 'frame cap',
    min: 5,
    max: UNCAPPED,
    step: 1,
    format: formatCap,
  })
  pane.addBinding(settings, 'timeScale', { label: 'time scale', min: 0, max: 4, step: 0.05 })
  pane.addBinding(settings, 'lag', { label: 'lag, ms', min: 0, max: 500, step: 10 })
  pane.addBinding(settings, 'jitter', { label: 'jitter, ms', min: 0, max: 100, step: 1 })
  pane.addBinding(settings, 'interpolate', { label: 'interpolation' })
  if (physics) {
    const { overlay } = settings
    const toggle = pane.addBinding(overlay, 'visible', { label: 'debug overlay' })
    const parts = (['colliders', 'contacts', 'joints', 'ghosts'] as const).map((part) =>
      pane.addBinding(overlay, part, { label: `· ${part}`, hidden: !overlay.visible }),
    )
    toggle.on('change', ({ value }) => {
      for (const part of parts) part.hidden = !value
    })
  }
  return pane
}

/** Gives a run its Tweakpane controls, for as long as it lasts. */
export function addControls(run: Run, restart: (count: number) => void): void {
  const { loop, physics } = run.simulation
  const renderer = rendererOf(loop.world)
  const overlay = physics && createDebugOverlay(renderer, physics)
  Object.assign(settings, { count: run.count, hz: loop.hz })
  const pane = createPane(run, restart)
  loop.onDispose(() => pane.dispose())

  loop.addSystem('input', function applySettings() {
    loop.maxFps = settings.maxFps < UNCAPPED ? settings.maxFps : Infinity
    loop.timeScale = settings.timeScale
    renderer.interpolate = settings.interpolate
    if (overlay) Object.assign(overlay, settings.overlay)
    // The tick rate is simulation, so a replay or the timeline can change it too.
    if (settings.hz !== loop.hz) {
      settings.hz = loop.hz
      pane.refresh()
    }
  })
}
