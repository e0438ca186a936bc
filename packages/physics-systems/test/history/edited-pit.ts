import { createHistory } from '@tickwise/loop/history'
import { box } from '@tickwise/physics-systems'
import { createPit } from '../random-pit.js'

/** A pit that is edited at random in its ticks, beside enough sleepers for snapshots to take new bases. */
export function createEditedPit(seed) {
  const pit = createPit(seed)
  const { loop, body, random, edit } = pit
  for (let shelf = 0; shelf < 10; shelf++) {
    body({ type: 'static', x: 26, y: -3 * shelf + 0.5, shape: box(28, 1) })
    for (let i = 0; i < 24; i++) body({ x: 13 + 1.1 * i, y: -3 * shelf - 0.5, shape: box(1, 1) })
  }
  const trap = { stage: undefined }
  loop.addSystem('fixed', function editAtRandom() {
    if (random.chance(0.2)) edit()
  })
  for (const stage of ['fixed', 'postFixed']) {
    loop.addSystem(stage, function spring() {
      if (trap.stage === stage) throw new Error('trap')
    })
  }
  return { ...pit, trap, history: createHistory(loop) }
}
