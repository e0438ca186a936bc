// Compiled, never run. A line under @ts-expect-error has to be refused.
import {
  type Bindings,
  bindGamepad,
  bindKeyboard,
  type Component,
  createChannel,
  createInput,
  createLoop,
  type DataField,
  type FrameTime,
  type InputOptions,
  type Loop,
  type PlainData,
} from '@tickwise/loop'
import { createHistory, type SaveData } from '@tickwise/loop/history'
import type { RefereeDesync, SessionDesync } from '@tickwise/loop/rollback'
import { createWorld, pipe } from 'bitecs'

const world = createWorld({ score: 0 })
const loop = createLoop(world)
const same = (game: typeof world) => game

loop.addSystem('fixed', (game, { dt }) => game.score + dt, { runIf: (game) => game.score > 0 })
loop.addSystem('fixed', pipe(same, same))
loop.addSystem('render', (_, { alpha, delta }) => alpha * delta)
// @ts-expect-error A tick has no alpha.
loop.addSystem('fixed', (_, time) => time.alpha)
// @ts-expect-error Nor has the input stage.
loop.addSystem('input', (_, time) => time.alpha)
// @ts-expect-error A frame's system does not fit in a tick.
loop.addSystem('physics', (_, time: FrameTime) => time.now)
// @ts-expect-error The world has no lives.
loop.addSystem('fixed', (game) => game.lives)

const Health = loop.defineComponent('Health', { hp: 'f32', by: 'entity' }, { hp: 1 })
Health satisfies { hp: Float32Array; by: Uint32Array }
// @ts-expect-error No such field.
loop.defineComponent('Mana', { mp: 'f32' }, { hp: 1 })
const health = loop.interpolate(Health, { hp: 'linear' })
health.previous.hp satisfies Float32Array
// @ts-expect-error That field is not interpolated.
health.read(1, 'by')

interface Item {
  name: string
  runes: number[]
}
const Bag = loop.defineComponent(
  'Bag',
  { owner: 'text', items: 'data' as DataField<Item[]>, notes: 'data', gold: 'u32' },
  { owner: 'nobody', items: [], gold: 1 },
)
Bag.owner[1] satisfies string
Bag.items[1] = [...Bag.items[1], { name: 'key', runes: [1] }]
Bag.notes[1] = { seen: [1, 'two', null] }
// @ts-expect-error A name is text.
Bag.owner[1] = 5
// @ts-expect-error Data is replaced, not edited.
Bag.items[1][0].runes.push(2)
// @ts-expect-error That is no item.
Bag.items[1] = [{ name: 'key' }]
// @ts-expect-error A function is not data.
Bag.notes[1] = () => 1
// @ts-expect-error Nor does a default escape the field's type.
loop.defineComponent('Sign', { words: 'text' }, { words: 1 })
loop.registerComponent('Route', { stops: [] as number[][], names: [] as string[] }, { stops: [], names: '' })
loop.registerComponent('Loot', [] as Item[], { name: '', runes: [] })
loop.registerComponent('Untyped', { x: [] }, { x: 1 })

createHistory(loop, {
  migrate({ components: { Bag } }: SaveData<PlainData>) {
    Bag.fields.items = Array.from(Bag.fields.owner, (owner) => [{ name: `${owner}'s key` }])
  },
})

const input = createInput(loop, { actions: { jump: 'button', run: 'axis' } })
input.pressed('jump')
// @ts-expect-error An axis has no edges.
input.pressed('run')
// @ts-expect-error No such action.
bindKeyboard(input, { duck: 'KeyS' })
// @ts-expect-error No such control.
bindGamepad(input, { jump: 'A' })

// @ts-expect-error Not that channel's event.
createChannel<{ damage: number }>(loop, 'hits').send('ouch')

loop satisfies Loop
export type WithDefaults = [Bindings, Component, InputOptions]
export const toBlob = ({ replay }: RefereeDesync | SessionDesync) => new Blob([replay])
// @ts-expect-error Having a tick does not make it a snapshot.
createHistory(loop).restore(loop)
createInput(loop, { actions: { here: 'presence' } }).pressed('here')

interface Purse {
  coins: number
}
const purse: Purse = { coins: 0 }
loop.registerState('purse', { snapshot() {}, restore() {}, save: () => purse, load() {} })
