import { expect, test } from 'vitest'
import { setup } from './setup.js'

/** The rule in its plainest form: the first that waits for no other goes next, after all that must come before it. */
function modelOrder(systems) {
  const waiting = [...systems]
  const names = []
  function place(system, path) {
    if (path.includes(system)) throw new Error('cycle')
    const mustLead = (other) => system.after.includes(other.name) || other.before.includes(system.name)
    for (let other = waiting.find(mustLead); other; other = waiting.find(mustLead))
      place(other, [...path, system])
    waiting.splice(waiting.indexOf(system), 1)
    names.push(system.name)
  }
  const isReady = ({ after }) => !waiting.some(({ name }) => after.includes(name))
  while (waiting.length > 0) place(waiting.find(isReady) ?? waiting[0], [])
  return names
}

function hasCycle(systems) {
  try {
    return !modelOrder(systems)
  } catch {
    return true
  }
}

test('random systems run in the order of the model, and exactly those that close a cycle are refused', () => {
  let seed = 1
  const random = (below) => {
    seed = (seed * 48271) % 0x7fffffff
    return seed % below
  }
  const someNames = () => Array.from({ length: random(4) >> 1 }, () => `s${random(24)}`)
  let refusals = 0
  for (let run = 0; run < 100; run++) {
    const { loop } = setup({ capacity: 2 })
    // A name that was once in use can be named, even if its system is then refused.
    for (let i = 0; i < 24; i++) loop.addSystem('fixed', () => {}, { name: `s${i}` })()
    const systems = []
    const ran = []
    function add(system) {
      const addIt = () => loop.addSystem('fixed', () => void ran.push(system.name), system)
      if (hasCycle([...systems, system])) {
        expect(addIt).toThrow('systems form a cycle')
        refusals++
      } else {
        addIt()
        systems.push(system)
      }
    }
    for (let i = 0; i < 24; i++) add({ name: `s${i}`, before: someNames(), after: someNames() })
    loop.step()
    expect(ran).toEqual(modelOrder(systems))
  }
  expect(refusals).toBeGreaterThan(20)
})

test.each([
  ['with no names', () => ({})],
  ['each after the last', (i) => ({ name: `s${i}`, after: i > 0 ? `s${i - 1}` : [] })],
  ['each before the last', (i) => ({ name: `s${i}`, before: i > 0 ? `s${i - 1}` : [] }), true],
])('20,000 systems can be added %s', (_, optionsOf, isReversed = false) => {
  const { loop } = setup()
  const indices = Array.from({ length: 20_000 }, (_, i) => i)
  const ran = []
  for (const i of indices) loop.addSystem('fixed', () => void ran.push(i), optionsOf(i))
  loop.step()
  expect(ran).toEqual(isReversed ? indices.toReversed() : indices)
})
