// These reach into the kernel, since no public call writes every field.
import { expect, test } from 'vitest'
import { readFile } from '../../../loop/src/history/file/container.js'
import { STATE } from '../../src/kernel/generated/kernel.js'
import { contentOf } from '../../src/kernel/lists.js'
import { entryOf } from '../../src/registry.js'
import { createBusyScene } from './busy-scene.js'

const FIELDS = STATE.flatMap(({ name, content, recordSize }, part) =>
  (typeof content === 'string' ? [{ offset: 0 }] : content).map((field) => ({
    path: [name, field.name ?? []].flat(),
    part,
    recordSize,
    offset: field.offset,
  })),
)

/** Flips the lowest bit of a field in a part's last record. An empty part gains a record first. */
function flip(kernel, { part, recordSize, offset }) {
  const { call } = kernel
  call.copyToImage(part)
  if (contentOf(kernel, call.theImage()).length === 0) {
    call.resizeList(call.theImage(), recordSize)
    contentOf(kernel, call.theImage()).fill(0)
  }
  const bytes = contentOf(kernel, call.theImage())
  bytes[bytes.length - recordSize + offset] ^= 1
  call.restoreFromImage(part)
}

/** `diff` unpacks the state, and so refuses one whose links or counts no longer agree. */
function diffOrRefusal(history, a, b) {
  try {
    return history.diff(a, b).map(({ field }) => field)
  } catch (error) {
    return error.message
  }
}

test('a change to any declared field shows in the hash, the save and the diff, and a restore undoes it', () => {
  const { world, history, play } = createBusyScene()
  play(100)
  const { kernel } = entryOf('test', world).context
  const [before, hash, bytes] = [history.snapshot(), history.hash(), history.save()]
  const columnIn = (file, path) =>
    path.reduce((at, key) => at[key], readFile('save', file).states.physics.solver)
  let named = 0
  for (const field of FIELDS) {
    const name = field.path.join('.')
    flip(kernel, field)
    const after = history.snapshot()
    expect(history.hash(), name).not.toBe(hash)
    history.restore(before)
    expect([history.hash(), history.hash(after) === hash], name).toEqual([hash, false])
    expect(columnIn(history.save(after), field.path), name).not.toEqual(columnIn(bytes, field.path))

    const answer = diffOrRefusal(history, before, after)
    if (typeof answer === 'string') expect(answer, name).toContain('its physics is damaged')
    else
      expect(
        answer.some((path) => path.startsWith(`solver.${name}`)),
        name,
      ).toBe(true)
    named += Number(typeof answer !== 'string')
  }
  expect(history.save()).toEqual(bytes)
  expect([FIELDS.length > 200, named > FIELDS.length / 2]).toEqual([true, true])
})
