import { type Loop, measureSystems } from '@tickwise/loop'
import { byId, element } from '../shell/page.js'

const ROWS = 8
const MS_BETWEEN_UPDATES = 500

/** Lists a loop's costliest systems, each with a bar for its share of all of them. */
export function addTimings(loop: Loop): void {
  const list = byId('timings')
  const timings = measureSystems(loop)
  let frames = 0
  let nextUpdate = 0
  list.replaceChildren()

  loop.addSystem('render', function showTimings(_, { now }) {
    frames++
    if (now < nextUpdate) return
    const all = timings.systems.reduce((sum, { totalMs }) => sum + totalMs, 0) || 1
    const costliest = [...timings.systems].sort((a, b) => b.totalMs - a.totalMs).slice(0, ROWS)
    const rows = costliest.map(({ name, stage, totalMs }) => {
      const row = element('li', { title: stage }, name, element('span', {}, (totalMs / frames).toFixed(2)))
      row.style.setProperty('--share', `${(100 * totalMs) / all}%`)
      return row
    })
    list.replaceChildren(...rows)
    timings.reset()
    frames = 0
    nextUpdate = now + MS_BETWEEN_UPDATES
  })
}
