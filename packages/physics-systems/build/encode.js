// Writes bytes as printable text that compresses as well as the bytes do. Base64 shifts repeats out of line
// with each other, which would make the gzipped kernel a third larger. src/kernel/compile.ts reads it back.

/** One character, from '(' up, stands for each of this many commonest bytes. The rest take an escape first. */
const SHORT_CODES = 84
const FIRST_CODE = 40

/** `byRank` has every byte value, commonest first, and `text` is the ranks. */
export function encode(bytes) {
  const counts = new Array(256).fill(0)
  for (const byte of bytes) counts[byte]++
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a])
  const codes = []
  byRank.forEach((byte, rank) => {
    const page = Math.floor(rank / SHORT_CODES)
    const escapes = page > 0 ? [FIRST_CODE + SHORT_CODES + page - 1] : []
    codes[byte] = String.fromCharCode(...escapes, FIRST_CODE + (rank % SHORT_CODES))
  })
  const text = Array.from(bytes, (byte) => codes[byte]).join('')
  return { firstCode: FIRST_CODE, shortCodes: SHORT_CODES, byteLength: bytes.length, byRank, text }
}
