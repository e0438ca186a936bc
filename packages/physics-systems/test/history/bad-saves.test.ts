// Every file here has the right checksum, so it is the content that is tried.
import { readFileSync } from 'node:fs'
import { createRandom } from '@tickwise/loop'
import { circle, tileGrid } from '@tickwise/physics-systems'
import { expect, test } from 'vitest'
import { readFile, writeFile } from '../../../loop/src/history/file/container.js'
import { opensOrChangesNothing, withOddValue } from '../../../loop/test/history/fuzz.js'
import { askEverything } from './answers.js'
import { createBusyScene } from './busy-scene.js'
import { createCatalogue, createEmptyCatalogue } from './sample-catalogue.js'
import { createSampleGame, makeSamples } from './sample-game.js'
import { setup } from './setup.js'

const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url))
const ROUNDS = Number(process.env.ROUNDS ?? 500)

function edited(bytes, edit) {
  const save = readFile('save', bytes)
  edit(save, save.states.physics)
  return writeFile('save', save)
}

/** Loads file after file. Each must open and run, or be refused with the game going on as if it had not been tried. */
function countRefusals(createGame, save, spoil) {
  const [game, control] = [createGame(), createGame()]
  const random = createRandom(setup().loop)
  for (const { history } of [game, control]) history.load(save)
  const snapshot = game.history.snapshot()
  let refused = 0
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = spoil(random)
    if (opensOrChangesNothing(game.history, () => game.history.load(bytes))) {
      game.physics.debugGeometry()
      game.loop.step(3)
      game.history.restore(snapshot)
      continue
    }
    refused++
    for (const { loop } of [game, control]) loop.step()
    game.history.snapshot(snapshot)
    expect(game.history.hash()).toBe(control.history.hash())
  }
  return refused
}

test.each([
  ['format 1', () => sample('format-1.save')],
  ['this build', () => makeSamples().save],
])('a save of %s with an odd value in it opens and runs, or is refused and changes nothing', (_, getSave) => {
  const save = getSave()
  const refused = countRefusals(createSampleGame, save, (random) => withOddValue('save', save, random))
  expect(refused).toBeGreaterThan(0.3 * ROUNDS)
})

test("the same holds with odd numbers anywhere in the solver's tables", () => {
  const busy = createBusyScene()
  busy.play(200)
  const save = busy.history.save()
  const refused = countRefusals(createBusyScene, save, (random) =>
    edited(save, (_, { solver }) => {
      const columns = Object.values(solver).flatMap((table) =>
        ArrayBuffer.isView(table) ? table : Object.values(table),
      )
      const column = random.pick(columns.filter(({ length }) => length > 0))
      const [at, other] = [0, 1].map(() => random.int(0, column.length - 1))
      column[at] = random.pick([
        0,
        1,
        -1,
        33,
        2 ** 31 - 1,
        1e30,
        NaN,
        Infinity,
        column[at] + 1,
        column[other],
      ])
    }),
  )
  expect(refused).toBeGreaterThan(0.3 * ROUNDS)
})

const greatestGrid = () => ({ tiles: new Uint16Array(2 ** 23), columns: 2 ** 12, tileWidth: 1 })
const formatOne = () => sample('format-1-catalogue.save')
const formatTwo = () => createCatalogue().history.save()

test.each([
  [
    'an invalid Character',
    formatOne,
    (save) => save.components.Character.fields.maxSlope.fill(9),
    /Character.maxSlope/,
  ],
  [
    'an invalid Character',
    formatTwo,
    (save) => save.components.Character.fields.stepHeight.fill(-1),
    /Character.stepHeight/,
  ],
  [
    'a pose that is no number',
    formatTwo,
    (save) => save.components.Transform.fields.x.fill(NaN),
    /Transform.x/,
  ],
  [
    'bodies without Velocity',
    formatTwo,
    (save) => delete save.components.Velocity,
    /lacks Body, Transform or Velocity/,
  ],
  ['joints without Joint', formatTwo, (save) => delete save.components.Joint, /a joint too many/],
  [
    '2 million touches',
    formatOne,
    (_, physics) => (physics.touches = new Float64Array(16e6).fill(1)),
    /a touch/,
  ],
  [
    'a million events',
    formatOne,
    (_, physics) => (physics.events[0].rows = new Float64Array(11e6).fill(1)),
    /an event/,
  ],
  [
    '2 million touches',
    formatTwo,
    (_, { solver }) => (solver.touchTable = { serialA: new Uint32Array(2 ** 21).fill(1) }),
    /the table of touches is clogged/,
  ],
  [
    '15 grids of the greatest size',
    formatOne,
    (_, { bodies }) =>
      (bodies[0].colliders = Array.from({ length: 15 }, (_, id) => ({
        id,
        serial: 1,
        grid: greatestGrid(),
      }))),
    /a world holds at most 67108864/,
  ],
  [
    'one short column that stands for gigabytes of records',
    formatTwo,
    (_, { solver }) => (solver.shapes = { kind: new Uint8Array(2 ** 25) }),
    /limit of 256 MiB/,
  ],
  [
    'a chain of shapes that loops',
    formatTwo,
    (_, { solver }) => solver.shapes.next.fill(1),
    /shape 1 has no one owner/,
  ],
  [
    'a column of another type',
    formatTwo,
    (_, { solver }) => (solver.bodies.row = [1]),
    /bodies.row is not a column of i32/,
  ],
  ['a newer format', formatTwo, (_, physics) => (physics.format = 99), /needs a newer Tickwise/],
])('a save with %s is refused by name, and the game is as it was (%#)', (_, getSave, edit, cause) => {
  const bytes = edited(getSave(), edit)
  const game = createEmptyCatalogue()
  game.addFloor()
  game.addStack(2)
  game.loop.step(10)
  const before = [game.history.hash(), askEverything(game)]
  expect(() => game.history.load(bytes)).toThrow(cause)
  expect([game.history.hash(), askEverything(game)]).toEqual(before)
})

test('a save opens without the columns that a later kernel adds, and with those that it drops', () => {
  const { history, physics, spawn } = setup()
  const ball = spawn({ shape: circle(1), linearDamping: 2, gravityScale: 3 })
  history.load(
    edited(history.save(), (_, { solver }) => {
      delete solver.bodies.linearDamping
      solver.bodies.colour = new Uint8Array(2)
    }),
  )
  expect(physics.getBody(ball)).toMatchObject({ linearDamping: 0, gravityScale: 3 })
})

test('a world refuses more tiles than a save can hold', () => {
  const { physics, spawn } = setup()
  const shape = tileGrid(greatestGrid())
  const levels = Array.from({ length: 7 }, () => spawn({ type: 'static', shape }))
  expect(() => spawn({ type: 'static', shape })).toThrow(/at most 67108864 tiles/)
  physics.setCollider(levels[0], 0, { shape, offset: { x: 1 } })
  expect(physics.getCollider(levels[0], 0).offset.x).toBe(1)
})
