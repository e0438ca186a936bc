import { atan2, cos, exp, log, pow, sin } from '@tickwise/loop'
import { expect, test } from 'vitest'
import { hashOfMaths, uniforms } from './maths-samples.js'

// The engine's own functions are the reference. They are within one unit in the last place, which is part of
// the error measured here.
function worst(sample) {
  const next = uniforms()
  let error = 0
  for (let i = 0; i < 200_000; i++) error = Math.max(error, sample(next))
  return error
}
const relative = (value, truth) => (value === truth ? 0 : Math.abs(value / truth - 1))

test.each([1e-3, 7, 1e6])('sin and cos are within 3e-16 for angles up to %d', (range) => {
  const error = worst((next) => {
    const x = next(-range, range)
    return Math.max(Math.abs(sin(x) - Math.sin(x)), Math.abs(cos(x) - Math.cos(x)))
  })
  expect(error).toBeLessThan(3e-16)
})

test('beyond a million, the error is less than the spacing of the angles', () => {
  const error = worst((next) => {
    const x = 10 ** next(6, 300)
    return Math.abs(sin(x) - Math.sin(x)) / x
  })
  expect(error).toBeLessThan(Number.EPSILON / 2)
})

test('atan2 is within 1e-15', () => {
  const error = worst((next) => {
    const [y, x] = [next(-1, 1) * 10 ** next(-2, 2), next(-1, 1)]
    return relative(atan2(y, x), Math.atan2(y, x))
  })
  expect(error).toBeLessThan(1e-15)
})

test.each([1, 700])('exp and log are within 5e-16 for exponents up to %d', (range) => {
  const error = worst((next) => {
    const x = next(-range, range)
    const y = Math.exp(x)
    return Math.max(relative(exp(x), y), relative(log(y), Math.log(y)))
  })
  expect(error).toBeLessThan(5e-16)
})

test.each([
  [9, 1e-14],
  [300, 3e-13],
])('pow with results up to 1e±%d is within %d', (digits, limit) => {
  const error = worst((next) => {
    const base = 10 ** next(-3, 3)
    const exponent = next(-digits, digits) / Math.log10(base)
    const whole = Math.trunc(exponent)
    return Math.max(
      relative(pow(base, exponent), base ** exponent),
      relative(pow(-base, whole), (-base) ** whole),
    )
  })
  expect(error).toBeLessThan(limit)
})

test('whole powers are exact', () => {
  expect([pow(10, 2), pow(10, 22), pow(2, -10), pow(-3, 5), pow(49, 0.5)]).toEqual([
    100,
    1e22,
    1 / 1024,
    -243,
    7,
  ])
})

test('zeros, infinities and NaN give what Math gives', () => {
  const edges = [0, -0, Infinity, -Infinity, Number.NaN]
  for (const [name, portable] of Object.entries({ sin, cos, exp, log })) {
    for (const x of edges) expect(portable(x), `${name}(${x})`).toBe(Math[name](x))
  }
  for (const edge of edges) {
    for (const other of [...edges, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 101, -101]) {
      for (const [name, portable] of Object.entries({ atan2, pow })) {
        expect(portable(edge, other), `${name}(${edge}, ${other})`).toBe(Math[name](edge, other))
        expect(portable(other, edge), `${name}(${other}, ${edge})`).toBe(Math[name](other, edge))
      }
    }
  }
  expect([log(-1), pow(-8, 1 / 3), exp(-745), exp(709.79)]).toEqual([
    Number.NaN,
    Number.NaN,
    5e-324,
    Infinity,
  ])
  expect(log(5e-324)).toBeCloseTo(-744.4400719213812, 12)
})

test('the bits stay as they are, since replays depend on them', () => {
  expect(hashOfMaths({ sin, cos, atan2, exp, log, pow })).toMatchInlineSnapshot(`"a8d9eabd"`)
})
