import type { Application } from 'pixi.js'
import { addControls } from '../lab/controls.js'
import { troubledDriver } from '../lab/driver.js'
import { createRun, type Run } from '../lab/run.js'
import { settings } from '../lab/settings.js'
import type { Scene } from '../scene.js'
import { announce } from './navigation.js'
import { hideMessage, showError } from './page.js'
import { present } from './stage.js'

/** Shows one run at a time, with the lab around it. */
export class Shell {
  /** What is on the stage. */
  run: Run | undefined

  constructor(readonly app: Application) {}

  /** Starts a scene from its beginning. */
  open(scene: Scene, count?: number): void {
    try {
      this.#show(createRun(scene, count))
    } catch (error) {
      showError(`“${scene.title}” cannot start.`, error)
      console.error(error)
    }
  }

  #show(run: Run): void {
    const { scene, simulation } = run
    if (scene !== this.run?.scene) Object.assign(settings, { lag: 0, jitter: 0 }, scene.trouble)
    this.run?.simulation.loop.dispose()
    this.run = run
    hideMessage()
    announce(scene)
    present(run, this.app)
    addControls(run, (count) => this.open(scene, count))
    simulation.loop.start(troubledDriver)
  }
}
