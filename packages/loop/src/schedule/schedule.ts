import type { World } from 'bitecs'
import { subscribe } from '../callbacks.js'
import { checkFunction, checkInteger, checkKeys, checkOneOf, fail } from '../checks.js'
import type { TickTime } from '../time/times.js'
import { type Ordered, order } from './order.js'
import { PRE_FIXED, PRE_RENDER, STAGES, type Stage } from './stages.js'
import type { System, SystemOptions, SystemWrapper } from './systems.js'

interface Entry extends Ordered {
  system: System
  /** The system inside its wrappers. */
  run: System
  runIf: SystemOptions['runIf']
  every: number
  removed: boolean
}

/** Further from 0 than any rank by registration. */
const EDGE = 1e9

const refuseAsync = (name: string) => fail(`system "${name}" must not be async`)

export type Schedule = ReturnType<typeof createSchedule>

export function createSchedule(world: World, cleanups: Set<() => void>) {
  const stages = STAGES.map(() => ({
    entries: [] as Entry[],
    /** What runs: the entries as they were at the last `prepare`. */
    active: [] as Entry[],
    /** Every name there has been, so that removing a system does not break those placed around it. */
    names: new Set<string>(),
  }))
  const wrappers = new Set<SystemWrapper>()
  let added = 0
  let changed = false

  function add(stageName: Stage, system: System, options: SystemOptions = {}) {
    checkOneOf('a stage', stageName, STAGES)
    checkFunction('a system', system)
    checkKeys('an option', options, ['name', 'before', 'after', 'at', 'runIf', 'every', 'replace'])
    const {
      name = system.name || 'anonymous',
      before = [],
      after = [],
      at,
      runIf,
      every = 1,
      replace,
    } = options
    // Only async functions and generators have a tag.
    if (Symbol.toStringTag in system) refuseAsync(name)
    if (at) checkOneOf('at', at, ['start', 'end'])
    if (runIf !== undefined) checkFunction('runIf', runIf)
    const index = STAGES.indexOf(stageName)
    if (checkInteger('every', every, 1) > 1 && (index < PRE_FIXED || index >= PRE_RENDER)) {
      fail(`every counts ticks, and ${stageName} is not in a tick`)
    }

    const stage = stages[index]
    const old = (options.name || replace) && stage.entries.find((other) => other.name === name)
    if (old && !replace) fail(`${stageName} already has a system "${name}". Rename it, or use replace`)
    added++
    const entry: Entry = {
      name,
      before: [before].flat(),
      after: [after].flat(),
      rank: at === 'start' ? added - EDGE : at ? EDGE - added : added,
      system,
      run: system,
      runIf,
      every,
      removed: false,
    }
    if (old) entry.rank = old.rank
    stage.entries = order([...stage.entries.filter((other) => other !== old), entry])
    stage.names.add(name)
    changed = true

    return () => {
      entry.removed = true
      stage.entries = order(stage.entries.filter((other) => other !== entry))
      changed = true
    }
  }

  function wrap(wrapper: SystemWrapper) {
    const unsubscribe = subscribe(wrappers, wrapper)
    changed = true
    return () => {
      unsubscribe()
      changed = true
    }
  }

  function activate() {
    stages.forEach((stage, index) => {
      for (const entry of stage.entries) {
        for (const name of [...entry.before, ...entry.after]) {
          if (stage.names.has(name)) continue
          fail(`system "${entry.name}" is before or after "${name}", which is not in ${STAGES[index]}`)
        }
        entry.run = entry.system
        for (const wrapper of wrappers) entry.run = wrapper(entry.run, entry.name, STAGES[index])
      }
      stage.active = stage.entries
    })
    changed = false
  }

  /** Brings in the systems added since last time. Names are checked only now, so that any order of adding works. */
  function prepare() {
    if (changed) activate()
  }

  function run(index: number, time: TickTime) {
    const { active } = stages[index]
    let i = 0
    try {
      for (; i < active.length; i++) {
        const entry = active[i]
        if (entry.removed || (entry.every > 1 && time.tick % entry.every)) continue
        if (entry.runIf && !entry.runIf(world, time)) continue
        const result: unknown = entry.run(world, time)
        if (result && result instanceof Promise) refuseAsync(entry.name)
      }
    } catch (cause) {
      const place = `system "${active[i].name}" threw in ${STAGES[index]} at tick ${time.tick}`
      throw new Error(`Tickwise: ${place}: ${(cause as Error)?.message ?? cause}`, { cause })
    }
  }

  cleanups.add(() => {
    for (const stage of stages) {
      for (const entry of stage.active) entry.removed = true
      stage.active = stage.entries = []
    }
  })

  return { add, wrap, prepare, run }
}
