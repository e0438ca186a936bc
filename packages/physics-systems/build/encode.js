// Writes wasm as printable text that gzips a seventh smaller than the bytes do, where base64 would be a third larger.
// src/kernel/decode.ts reads it back. Neither parses the code: a byte that only looks like an opcode is treated as
// one by both.

/** One character, from '(' up, stands for each of this many commonest bytes. The rest take an escape first. */
const SHORT_CODES = 84
const FIRST_CODE = 40

/** `local.get`, `local.set` and `local.tee`. */
const isLocalOpcode = (byte) => byte >= 0x20 && byte <= 0x22
/** `v128.const` and `i8x16.shuffle`, which 16 bytes follow. */
const isVectorOpcode = (prefix, byte) => prefix === 0xfd && (byte === 12 || byte === 13)

/**
 * Copies of an inlined function differ mostly in the numbers of their locals, so with those set apart they are
 * plain repeats. The few distinct vectors are set apart too, so that more code fits gzip's window.
 */
function separate(wasm) {
  const code = []
  const locals = []
  const vectors = []
  for (let at = 0; at < wasm.length; ) {
    const byte = wasm[at++]
    code.push(byte)
    if (isLocalOpcode(byte)) {
      locals.push(wasm[at++])
    } else if (isVectorOpcode(wasm[at - 2], byte)) {
      const vector = wasm.toString('hex', at, at + 16)
      if (!vectors.includes(vector)) vectors.push(vector)
      code.push(vectors.indexOf(vector))
      at += 16
    }
  }
  if (vectors.length > 256)
    throw new Error(`The kernel has ${vectors.length} vectors, too many to number in a byte.`)
  return { code, locals, vectors: [...Buffer.from(vectors.join(''), 'hex')] }
}

function spell(rank) {
  const page = Math.floor(rank / SHORT_CODES)
  const escapes = page > 0 ? [FIRST_CODE + SHORT_CODES + page - 1] : []
  return String.fromCharCode(...escapes, FIRST_CODE + (rank % SHORT_CODES))
}

/** `text` spells every byte value, commonest first, and then the ranks of the code, the locals and the vectors. */
export function encode(wasm) {
  const { code, locals, vectors } = separate(wasm)
  const bytes = [...code, ...locals, ...vectors]
  const counts = new Array(256).fill(0)
  for (const byte of bytes) counts[byte]++
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a])
  return {
    firstCode: FIRST_CODE,
    shortCodes: SHORT_CODES,
    byteLength: wasm.length,
    localsAt: code.length,
    vectorsAt: code.length + locals.length,
    text: [...byRank, ...bytes.map((byte) => byRank.indexOf(byte))].map(spell).join(''),
  }
}
