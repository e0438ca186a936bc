// What watching and asking cost in Emberkeep, and how the panel's list does with 50,000 entities, in Chromium.
import { createDebugger } from '@tickwise/inspector/headless'
import { createHistory } from '@tickwise/loop/history'
import { importBrowserHelper } from '../browser.js'
import { importSource } from '../import-source.js'
import { median, medianRatio, quantile, rounded, sum, timeOf } from '../statistics.js'

/** The ticks between snapshots, so that every block pays for one. */
const BLOCK = 60

const withHistory = (game) => ({ ...game, history: createHistory(game.loop) })

/** Returns a function that makes the game, fed with the input of a run that wins it, and that run's length. */
function recordWin({ newGame, playUntil }) {
  const played = newGame()
  const frames = []
  createHistory(played.loop).afterTick(() => frames.push(structuredClone(played.input.frames[0])))
  playUntil(played)
  played.loop.dispose()
  function createGame() {
    const game = newGame()
    game.input.useSource((_, tick) => frames[tick])
    return withHistory(game)
  }
  return { createGame, ticks: frames.length, runs: 40, spans: [frames.length, 600, 120] }
}

/** One tick a call, as frames run them, so that each is looked at for edits. */
function timeTicks({ loop }, count) {
  return timeOf(() => {
    for (let i = 0; i < count; i++) loop.step()
  })
}

function raceWatching({ createGame, ticks, runs }) {
  const emptyLists = () => ({ plain: [], again: [], watched: [], inOneCall: [] })
  const times = emptyLists()
  for (let run = 0; run < runs; run++) {
    const names = Object.keys(times)
    names.push(...names.splice(0, run % names.length))
    const games = Object.fromEntries(names.map((name) => [name, createGame()]))
    for (const { history } of [games.watched, games.inOneCall]) createDebugger(history)
    const blocks = emptyLists()
    for (let tick = 0; tick + BLOCK <= ticks; tick += BLOCK) {
      for (const name of names) {
        const game = games[name]
        blocks[name].push(name === 'inOneCall' ? timeOf(() => game.loop.step(BLOCK)) : timeTicks(game, BLOCK))
      }
    }
    for (const name of names) {
      times[name].push(sum(blocks[name]) / blocks[name].length / BLOCK)
      games[name].loop.dispose()
    }
  }
  const row = (name) => ({
    'µs a tick': rounded(1000 * median(times[name])),
    '÷ unwatched': medianRatio(times[name], times.plain).toFixed(3),
  })
  console.table({
    unwatched: row('plain'),
    'the same again': row('again'),
    watched: row('watched'),
    [`watched, in step(${BLOCK})`]: row('inOneCall'),
  })
}

function raceQuestions({ createGame, ticks, spans }) {
  const [game, peer] = [createGame(), createGame()]
  const debug = createDebugger(game.history)
  const { hero } = game.quest
  game.loop.step(ticks)
  const questions = {
    'lastChange, of a field that never changed': (range) =>
      debug.lastChange(hero, 'Transform', 'scaleY', range),
    'changes, of a place': (range) => debug.changes(hero, 'Transform', 'x', range),
    'changesOf, of a resource': (range) => debug.changesOf(() => game.quest, range),
    lifeOf: (range) => debug.lifeOf(hero, range),
    firstTick: (range) => debug.firstTick(() => false, range),
  }
  const start = peer.history.snapshot()
  const rows = {}
  for (const span of spans) {
    peer.history.restore(start)
    peer.loop.step(ticks - span)
    const from = peer.history.snapshot()
    for (const [name, ask] of Object.entries(questions)) {
      const [asking, simulating] = [[], []]
      for (let turn = 0; turn < 7; turn++) {
        asking.push(timeOf(() => ask({ from: ticks - span })))
        peer.history.restore(from)
        simulating.push(timeTicks(peer, span))
      }
      rows[name] = { ...rows[name], [`${span} ticks`]: rounded(medianRatio(asking, simulating)) }
    }
  }
  console.log('The time of a question ÷ that of simulating the ticks that it looks back over')
  console.table(rows)
}

async function measureList() {
  const { launchChromium, openFixture } = await importBrowserHelper()
  const browser = await launchChromium()
  try {
    const { page, errors } = await openFixture(browser, new URL('./inspector-page.js', import.meta.url))
    const rows = {}
    for (const [count, text] of [
      [500, ''],
      [50_000, ''],
      [50_000, 'goblin'],
    ]) {
      const times = await page.evaluate(([count, text]) => fixture.scrollList(count, text), [count, text])
      rows[`${count} entities${text && `, searched for "${text}"`}`] = {
        median: rounded(median(times)),
        p99: rounded(quantile(times, 0.99)),
        worst: rounded(Math.max(...times)),
      }
    }
    console.log("The panel's milliseconds a frame, with layout, while its list scrolls")
    console.table(rows)
    if (errors.length) throw new Error(`The page logged errors: ${errors.join('; ')}`)
  } finally {
    await browser.close()
  }
}

/** `args` choose among `watching`, `questions` and `list`. Default: all. */
export async function run(args) {
  const wants = (part) => args.length === 0 || args.includes(part)
  const bot = await importSource(new URL('../../sandbox/test/emberkeep-bot.ts', import.meta.url))
  const createHorde = await (await importSource(new URL('../horde.js', import.meta.url))).loadHorde()
  const games = {
    'A run that wins Emberkeep, with 35 entities': recordWin(bot),
    'Emberkeep with 2,000 foes': {
      createGame: () => withHistory(createHorde()),
      ticks: 600,
      runs: 6,
      spans: [120],
    },
  }
  for (const [title, game] of Object.entries(games)) {
    if (wants('watching') || wants('questions')) console.log(`\n${title}`)
    if (wants('watching')) raceWatching(game)
    if (wants('questions')) raceQuestions(game)
  }
  if (wants('list')) await measureList()
}
