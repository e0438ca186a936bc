import { createPause } from '@tickwise/loop'
import { describe, expect, test } from 'vitest'
import { setup } from './setup.js'

const idle = () => {}
const typo = () => undefined.x

describe('a replacement', () => {
  test('keeps every, runIf and whilePaused through reload after reload, unless it gives its own', () => {
    const { loop } = setup()
    createPause(loop).set(true)
    const ticks = []
    const reload = (options) =>
      loop.addSystem('fixed', (_, { tick }) => ticks.push(tick), { name: 'think', replace: true, ...options })
    const runIf = (_, { tick }) => tick !== 10
    loop.addSystem('fixed', idle, { name: 'think', every: 10, runIf, whilePaused: true })
    reload()
    reload()
    loop.step(31)
    reload({ every: 1 })
    loop.step(2)
    expect(ticks).toEqual([0, 20, 30, 31, 32])
  })

  test('stays at its end of the stage, unless it names the other', () => {
    const { loop } = setup()
    let ran = ''
    const add = (name, options) => loop.addSystem('fixed', () => (ran += name), { name, ...options })
    add('a', { at: 'end' })
    add('a', { replace: true })
    add('b')
    loop.step()
    add('a', { replace: true, at: 'start' })
    loop.step()
    expect(ran).toBe('baab')
  })

  test.each([
    ['fixed', 'thnik'],
    ['fixed', 'Think'],
    ['fixed', 'thinks'],
    ['fixed', 'thnk'],
    ['fixed', 'thonk'],
    ['postFixed', 'think'],
  ])('in %s of "%s" is refused with a guess, and adds nothing', (stage, name) => {
    const { loop } = setup()
    loop.addSystem('fixed', idle, { name: 'think' })
    for (let tries = 0; tries < 2; tries++) {
      expect(() => loop.addSystem(stage, typo, { name, replace: true })).toThrow(
        `${stage} has no system "${name}" to replace. Did you mean "think" in fixed?`,
      )
      loop.step()
    }
  })

  test("adds a new system on a module's first load, and later only with 'orAdd'", () => {
    const { loop } = setup()
    let ran = ''
    const add = (name, replace) => loop.addSystem('fixed', () => (ran += `${name} `), { name, replace })
    add('wave1', true)
    add('wave2', true)
    loop.step()
    expect(() => add('boss', true)).toThrow("If it may be new, use replace: 'orAdd'")
    add('boss', 'orAdd')
    add('boss', 'orAdd')
    loop.step()
    expect(ran).toBe('wave1 wave2 wave1 wave2 boss ')
  })
})

describe('a typo that has halted the loop', () => {
  function halt(stage) {
    const errors = []
    const game = setup({ hz: 50, smoothing: false, onError: (error) => errors.push(error) })
    const runs = { earlier: 0, fixed: 0 }
    game.loop.addSystem('preFixed', () => runs.earlier++)
    const remove = game.loop.addSystem(stage, typo, { name: 'think' })
    const add = (system, replace) => game.loop.addSystem(stage, system, { name: 'think', replace })
    for (const now of [0, 20, 40]) game.loop.frame(now)
    return { ...game, errors, runs, remove, add, mended: () => runs.fixed++ }
  }

  test.each(['input', 'fixed', 'render'])('in %s is over once it is fixed, with no time made up', (stage) => {
    const { loop, errors, runs, add, mended } = halt(stage)
    loop.frame(5000)
    add(mended, true)
    for (const now of [5020, 5040]) loop.frame(now)
    expect([loop.error, errors.length, loop.tick, runs]).toEqual([undefined, 1, 2, { earlier: 2, fixed: 2 }])
  })

  test('is over when a module removes its system and adds it again', () => {
    const { loop, runs, remove, add, mended } = halt('fixed')
    remove()
    add(mended)
    loop.frame(60)
    expect([loop.tick, runs]).toEqual([1, { earlier: 1, fixed: 1 }])
  })

  test('is reported again if it is still there, and its fix does not undo a pause', () => {
    const { loop, errors, add, mended } = halt('fixed')
    add(typo, true)
    for (const now of [60, 80]) loop.frame(now)
    loop.pause()
    add(mended, true)
    loop.frame(100)
    expect([errors.length, loop.error, loop.tick]).toEqual([2, undefined, 0])
  })
})
