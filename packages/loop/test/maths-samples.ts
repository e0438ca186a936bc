/** Seeded numbers between two bounds (Park and Miller's generator), the same in every engine. */
export function uniforms(seed = 1) {
  let state = seed
  return (min, max) => {
    state = (state * 48271) % 2147483647
    return min + (max - min) * (state / 2147483647)
  }
}

/** An FNV-1a hash of the bits of 120,000 results. */
export function hashOfMaths({ sin, cos, atan2, exp, log, pow }) {
  const next = uniforms()
  let hash = 0x811c9dc5
  for (let i = 0; i < 20_000; i++) {
    const [x, y] = [next(-50, 50), next(0, 50)]
    const results = Float64Array.of(sin(x), cos(x), atan2(x, y - 25), exp(x), log(y), pow(y, x))
    for (const byte of new Uint8Array(results.buffer)) hash = Math.imul(hash ^ byte, 0x01000193)
  }
  return (hash >>> 0).toString(16)
}
