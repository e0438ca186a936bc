import type { World } from 'bitecs'
import { subscribe } from '../callbacks.js'
import { checkFunction, checkInteger, checkName, checkOneOf, checkOptions, fail } from '../checks.js'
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

export function createSchedule(world: World, cleanups: Set<() => void>, checkAlive: () => void) {
  const stages = STAGES.map((name) => ({
    name,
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
    checkAlive()
    checkOneOf('addSystem: stage', stageName, STAGES)
    checkFunction('addSystem: system', system)
    checkOptions('addSystem', options, ['name', 'before', 'after', 'at', 'runIf', 'every', 'replace'])
    const { name = system.name || 'anonymous', at, runIf, every = 1, replace } = options
    // Only async functions and generators have a tag.
    if (Symbol.toStringTag in system) refuseAsync(name)
    if (at) checkOneOf('addSystem: at', at, ['start', 'end'])
    if (runIf !== undefined) checkFunction('addSystem: runIf', runIf)
    const index = STAGES.indexOf(stageName)
    if (checkInteger('addSystem: every', every, 1) > 1 && (index < PRE_FIXED || index >= PRE_RENDER)) {
      fail(`every counts ticks, and ${stageName} is not in a tick`)
    }

    const stage = stages[index]
    if (replace) checkName('addSystem: replace', options.name as string)
    const old = stage.entries.find((other) => other.name === options.name)
    if (old && !replace) fail(`${stageName}: the name "${name}" is already in use. Rename it, or use replace`)

    function namesIn(side: 'before' | 'after') {
      const names = [options[side] ?? old?.[side] ?? []].flat()
      for (const other of names) checkName(`addSystem: ${side}`, other)
      return names
    }

    added++
    const entry: Entry = {
      name,
      before: namesIn('before'),
      after: namesIn('after'),
      rank: old?.rank ?? (at === 'start' ? added - EDGE : at ? EDGE - added : added),
      system,
      run: system,
      runIf,
      every,
      removed: false,
    }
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

  /** Brings in the systems added since last time. Names are checked only now, so that any order of adding works. */
  function prepare() {
    if (!changed) return
    for (const stage of stages) {
      for (const entry of stage.entries) {
        for (const name of [...entry.before, ...entry.after]) {
          if (stage.names.has(name)) continue
          fail(`system "${entry.name}" is before or after "${name}", which is not in ${stage.name}`)
        }
        entry.run = entry.system
        for (const wrapper of wrappers) entry.run = wrapper(entry.run, entry.name, stage.name)
      }
      stage.active = stage.entries
    }
    changed = false
  }

  function run(index: number, time: TickTime) {
    const { active } = stages[index]
    let i = 0
    try {
      // With no cleanups left, a system has disposed of the loop.
      for (; i < active.length && cleanups.size; i++) {
        const entry = active[i]
        if (entry.removed || (entry.every > 1 && time.tick % entry.every)) continue
        if (entry.runIf && !entry.runIf(world, time)) continue
        const result: unknown = entry.run(world, time)
        if (result instanceof Promise) refuseAsync(entry.name)
      }
    } catch (cause) {
      const reason = String((cause as Error)?.message ?? cause).replace('Tickwise: ', '')
      throw new Error(
        `Tickwise: system "${active[i].name}" threw in ${STAGES[index]} at tick ${time.tick}: ${reason}`,
        { cause },
      )
    }
  }

  return { add, wrap, prepare, run }
}
