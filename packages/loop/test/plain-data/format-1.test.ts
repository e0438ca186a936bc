import { createInput, registerResource } from '@tickwise/loop'
import { expect, test } from 'vitest'
import { readFile } from '../../src/history/file/container.js'
import { setup } from '../history/game.js'

/** Ten ticks of the game below, recorded by the release that wrote format 1. */
const REPLAY = Buffer.from(
  [
    'VElDS1dJU0VQTEFZAQAAADsDAADrq4ASCgcHCHZlcnNpb25zCgMHBGdhbWUDAAcEbG9vcAMBBwZzdGF0ZXMKAAcFc3RhcnQQjQKa',
    'BFRJQ0tXSVNFU0FWRQEAAAD1AAAA5nImEgoIBwd2ZXJzaW9uAwAHBHRpY2sDAAcCaHoDPAcFZXBvY2gKAwgCAzwIAQMABwdlbGFw',
    'c2VkAwAHC2dlbmVyYXRpb25zFAECAAAAAAcEZnJlZRQABwpjb21wb25lbnRzCgEHDWJpdGVjczpQcmVmYWIKAgcIZW50aXRpZXMU',
    'AAcGZmllbGRzCgAHBnN0YXRlcwoCBwVpbnB1dAkBCgMHBGp1bXADAAcDcnVuAwAHA2FpbQMABw1yZXNvdXJjZTpnYW1lCgQHAXgD',
    'AAcDb2RkCQQFAAAAgAUAAMB/BwGAsAMABwNmb2cTKAcAAEv+/wcEc2FpZAkABwJoehcKFQAAAAAAAE5ABwdwbGF5ZXJzCQEKAgcH',
    'YWN0aW9ucwoDBwRqdW1wEAoVAAcDcnVuEQoVfwcDYWltFgoVAAAAAAcIY29tbWFuZHMJAQkCAwQJAQoCBwF6AwEHAWEJAQcB6QEH',
    'CWhhc2hFdmVyeQMFBwZoYXNoZXMJAwcQOTM3Yjg2ZmZhNWY3NGNjZgcQYTczODFjMDI2ZGMxZjhlNgcQOWYzODAyZGNhZDA0MDli',
    'ZQcJa2V5ZnJhbWVzCQEKAwcCYXQDCgcEaGFzaAgTBwRzYXZlEJ0CugRUSUNLV0lTRVNBVkUBAAAABQEAANku8ksKCAcHdmVyc2lv',
    'bgMABwR0aWNrAwoHAmh6AzwHBWVwb2NoCgMIAgM8CAEDAAcHZWxhcHNlZAMABwtnZW5lcmF0aW9ucxQBAgAAAAAHBGZyZWUUAAcK',
    'Y29tcG9uZW50cwoBBw1iaXRlY3M6UHJlZmFiCgIHCGVudGl0aWVzFAAHBmZpZWxkcwoABwZzdGF0ZXMKAgcFaW5wdXQJAQoDBwRq',
    'dW1wAwAHA3J1bgMBBwNhaW0DAAcNcmVzb3VyY2U6Z2FtZQoEBwF4AwoHA29kZAkEBQAAAIAFAADAfwcBgLADAAcDZm9nEygHAABL',
    '/v8HBHNhaWQJAQoCBwF6AwEHAWEJAQcB6QE=',
  ].join(''),
  'base64',
)

test('the values in a replay of format 1 come back, and its keyframe shows no difference', () => {
  const { loop, history } = setup()
  const input = createInput(loop, { actions: { run: 'axis', jump: 'button', aim: 'number' } })
  const game = registerResource(loop, 'game', { x: 0, odd: [], fog: null, said: [] })
  loop.addSystem('fixed', () => {
    game.x += input.value('run')
    game.said.push(...input.commands())
  })
  expect(history.play(REPLAY).verify()).toMatchObject({ ok: true, differences: [] })
  expect(game).toStrictEqual({
    x: 10,
    odd: [-0, NaN, '\ud800', null],
    fog: new Int16Array(40).fill(-2, 3),
    said: [{ z: 1, a: ['é'] }],
  })
  expect(history.diff(readFile('replay', REPLAY).keyframes[0].save)).toEqual([])
})
