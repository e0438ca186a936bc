// First, since it lets Pixi, which the scenes' presentations import, load in Node.
import '@tickwise/render-pixi'
import { onTestFinished } from 'vitest'
import { scenes } from '../src/gallery.js'
import { createRun } from '../src/lab/run.js'

export { scenes }

/** Disposes of a run after the test. */
export function tidied(run) {
  onTestFinished(() => run.simulation.loop.dispose())
  return run
}

/** A run of a scene at its smallest, in which any warning from history is an error. */
export function start(id) {
  const scene = scenes.find((scene) => scene.id === id)
  function onWarning(message) {
    throw new Error(message)
  }
  return tidied(createRun(scene, scene.count?.min, { onWarning }))
}
