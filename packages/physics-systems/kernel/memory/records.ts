// Work on records whose size, a multiple of four bytes, is known only at run time.

export function copyBytes(target: usize, source: usize, size: i32): void {
  let offset = 0
  for (; offset + 16 <= size; offset += 16) v128.store(target + offset, v128.load(source + offset))
  for (; offset < size; offset += 4) store<u32>(target + offset, load<u32>(source + offset))
}

/** `memory.fill` calls out of wasm, which pays only for more bytes than this. */
const MOST_CLEARED_IN_LINE = 256

export function clearBytes(start: usize, size: i32): void {
  if (size > MOST_CLEARED_IN_LINE || (size & 3) !== 0) {
    memory.fill(start, 0, size)
    return
  }
  let offset = 0
  for (; offset + 16 <= size; offset += 16) v128.store(start + offset, i32x4.splat(0))
  for (; offset < size; offset += 4) store<u32>(start + offset, 0)
}

export function areSameBytes(a: usize, b: usize, size: i32): bool {
  let offset = 0
  for (; offset + 16 <= size; offset += 16) {
    if (v128.any_true(v128.xor(v128.load(a + offset), v128.load(b + offset)))) return false
  }
  for (; offset < size; offset += 4) if (load<u32>(a + offset) !== load<u32>(b + offset)) return false
  return true
}

/** Four 32-bit hashes side by side. Those of several records are added, so one can be taken out of the sum again. */
export type Hash = v128

/** Any change to one word changes the result, as every round can be undone. */
export function hashBytes(start: usize, size: i32, seed: i32): Hash {
  let hash = mix(i32x4.splat(seed), i32x4(0x243f6a88, 0x13198a2e, 0x299f31d0, 0x082efa98))
  let offset = 0
  for (; offset + 16 <= size; offset += 16) hash = mix(hash, v128.load(start + offset))
  for (; offset < size; offset += 4) hash = mix(hash, v128.load32_splat(start + offset))
  // Without two more rounds, the same change to two records could cancel in the sum.
  return mix(mix(hash, i32x4.splat(0)), i32x4.splat(0))
}

export function mix(hash: Hash, words: v128): Hash {
  const product = i32x4.mul(v128.xor(hash, words), i32x4.splat(0x2c1b3c6d))
  return v128.xor(product, i32x4.shr_u(product, 15))
}
