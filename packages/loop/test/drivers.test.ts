import { createLoop, keepTickingDriver, loopOf, tickerDriver } from '@tickwise/loop'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { setup } from './setup.js'

beforeEach(() => vi.useFakeTimers())
afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

/** A page whose animation frames come only while it is shown. */
function fakePage() {
  const requests = new Set()
  vi.stubGlobal('document', new EventTarget())
  vi.stubGlobal('requestAnimationFrame', (callback) => requests.add(callback) && callback)
  vi.stubGlobal('cancelAnimationFrame', (callback) => requests.delete(callback))
  return {
    requests,
    show(frames) {
      for (let i = 0; i < frames; i++) {
        vi.advanceTimersByTime(20)
        for (const callback of [...requests]) if (requests.delete(callback)) callback(performance.now())
      }
    },
    hide(milliseconds) {
      document.dispatchEvent(new Event('visibilitychange'))
      vi.advanceTimersByTime(milliseconds)
      document.dispatchEvent(new Event('visibilitychange'))
    },
  }
}

describe('the timer', () => {
  test.each([60, 1, 2000])('keeps %d Hz for a minute without drift, though every timer is late', (hz) => {
    const punctual = setTimeout
    vi.stubGlobal('setTimeout', (callback, delay = 0) => punctual(callback, delay + 3))
    const { loop, frames } = setup({ hz })
    loop.start()
    vi.advanceTimersByTime(60_000)
    expect(Math.abs(loop.tick - 60 * hz)).toBeLessThanOrEqual(Math.max(1, hz * 0.01))
    expect(frames.length).toBeLessThanOrEqual(60 * Math.max(8, hz) + 1)
    expect(loop.droppedTime).toBe(0)
  })

  test('start twice makes one timer, stop leaves none, and the time stopped is not counted', () => {
    const { loop } = setup({ hz: 50 })
    loop.start()
    loop.start()
    expect([loop.running, vi.getTimerCount()]).toEqual([true, 1])
    vi.advanceTimersByTime(100)
    loop.stop()
    expect([loop.running, vi.getTimerCount(), loop.tick]).toEqual([false, 0, 5])
    vi.advanceTimersByTime(5000)
    loop.start()
    vi.advanceTimersByTime(100)
    expect([loop.tick, loop.droppedTime]).toEqual([10, 0])
  })

  test('stop inside a system finishes that tick and runs no other', () => {
    const { loop } = setup({ hz: 50 })
    const later = vi.fn()
    loop.addSystem('fixed', loop.stop)
    loop.addSystem('postFixed', later)
    loop.timeScale = 3
    loop.start()
    vi.advanceTimersByTime(1000)
    expect([loop.tick, later.mock.calls.length, vi.getTimerCount()]).toEqual([1, 1, 0])
  })

  test('dispose inside a system runs nothing more, calls back once, latest first, and frees the world', () => {
    const { world, loop, frames } = setup()
    const log = []
    loop.onDispose(() => log.push(loopOf(world) === loop))
    loop.onDispose(() => log.push('latest'))
    loop.onDispose(() => log.push('removed'))()
    loop.addSystem('fixed', loop.dispose)
    loop.addSystem('fixed', () => log.push('system'))
    loop.start()
    vi.advanceTimersByTime(1000)
    const next = createLoop(world)
    loop.dispose()
    expect([log, frames.length, vi.getTimerCount()]).toEqual([['latest', true], 1, 0])
    expect(loopOf(world)).toBe(next)
    for (const use of [loop.step, loop.start, () => loop.frame(0)]) expect(use).toThrow('disposed')
  })
})

describe('animation frames', () => {
  test('a page gets them by default, and a hidden tab pauses with nothing to catch up on', () => {
    const page = fakePage()
    const { loop, frames } = setup({ hz: 50 })
    loop.start()
    page.show(11)
    page.hide(5000)
    page.show(11)
    expect([loop.tick, frames.length, loop.droppedTime]).toEqual([20, 22, 0])
    loop.stop()
    expect(page.requests.size).toBe(0)
  })

  test.each([16, 1000])('keep-ticking runs 5 hidden seconds once, with timers every %d ms', (period) => {
    const page = fakePage()
    const unthrottled = setInterval
    vi.stubGlobal('setInterval', (callback) => unthrottled(callback, period))
    const { loop, frames } = setup()
    loop.start(keepTickingDriver)
    page.show(50)
    expect([loop.tick, frames.length]).toEqual([58, 50])
    vi.advanceTimersByTime(5000)
    expect(Math.abs(loop.tick - 58 - 300)).toBeLessThanOrEqual(1)
    expect(frames.length).toBe(50)
    vi.advanceTimersByTime(500)
    page.show(25)
    expect(Math.abs(loop.tick - 58 - 360)).toBeLessThanOrEqual(1)
    expect([frames.length, loop.droppedTime]).toEqual([75, 0])
    loop.stop()
    expect([page.requests.size, vi.getTimerCount()]).toEqual([0, 0])
  })
})

describe('a ticker', () => {
  function fakeTicker() {
    const listeners = new Set()
    const ticker = {
      lastTime: 0,
      elapsedMS: 0,
      add: (f) => listeners.add(f),
      remove: (f) => listeners.delete(f),
    }
    const update = (elapsedMS) => {
      ticker.elapsedMS = elapsedMS
      for (const listener of listeners) listener()
      ticker.lastTime += elapsedMS
    }
    return { listeners, ticker, update }
  }

  test('takes over from the running driver, with its raw timestamps', () => {
    const { listeners, ticker, update } = fakeTicker()
    const { loop } = setup({ hz: 50 })
    loop.start()
    loop.start(tickerDriver(ticker))
    ;[20, 200].map(update)
    expect([loop.tick, vi.getTimerCount()]).toEqual([10, 0])
    loop.stop()
    expect(listeners.size).toBe(0)
  })

  test('is not broken by a system that throws', () => {
    const reports = []
    vi.stubGlobal('queueMicrotask', (callback) => reports.push(callback))
    const { ticker, update } = fakeTicker()
    const { loop } = setup({ hz: 50 })
    loop.addSystem('fixed', () => JSON.parse('{'), { name: 'parse' })
    loop.start(tickerDriver(ticker))
    ;[20, 20, 20].map(update)
    expect(reports.length).toBe(1)
    expect(reports[0]).toThrow('"parse" threw')
  })
})
