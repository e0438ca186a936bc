import { fail, refuse } from '../../checks.js'
import { crc32 } from '../../encoding/checksum.js'
import { readValue } from '../../encoding/reader.js'
import { writeValue } from '../../encoding/writer.js'
import type { PlainData } from '../../state/plain-data.js'

/** The two kinds of file that a history writes. */
export type FileKind = 'save' | 'replay'

const SIGNATURES = { save: 'TICKWISESAVE', replay: 'TICKWISEPLAY' }
/** The newest format that this release reads, and the one that it writes. */
const FORMAT = 2

// Where the fields of the header are. Each is a little-endian u32.
const FORMAT_AT = 12
const LENGTH_AT = 16
const CHECKSUM_AT = 20
const HEADER_SIZE = 24

export function corrupt(kind: FileKind, cause: string): never {
  return fail(`this ${kind} is corrupt: ${cause}`)
}

export function writeFile(kind: FileKind, content: unknown): Uint8Array<ArrayBuffer> {
  const body = writeValue(`this ${kind}`, content)
  const bytes = new Uint8Array(HEADER_SIZE + body.length)
  const header = new DataView(bytes.buffer)
  bytes.set(Array.from(SIGNATURES[kind], (letter) => letter.charCodeAt(0)))
  header.setUint32(FORMAT_AT, FORMAT, true)
  header.setUint32(LENGTH_AT, body.length, true)
  header.setUint32(CHECKSUM_AT, crc32(body), true)
  bytes.set(body, HEADER_SIZE)
  return bytes
}

const signatureOf = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, FORMAT_AT))

/** Whether bytes begin as a save or as a replay, for a page with one Open button. Undefined if as neither. */
export function fileKind(bytes: Uint8Array): FileKind | undefined {
  if (!(bytes instanceof Uint8Array)) refuse('a file', 'a Uint8Array', bytes)
  return (['save', 'replay'] as const).find((kind) => SIGNATURES[kind] === signatureOf(bytes))
}

/** The content of a file, whose shape is yet to be checked. */
export function readFile(kind: FileKind, bytes: Uint8Array): PlainData {
  const found = fileKind(bytes)
  if (found && found !== kind) {
    fail(`this is a ${found}, not a ${kind}. Open it with history.${found === 'save' ? 'load' : 'play'}`)
  }
  if (!SIGNATURES[kind].startsWith(signatureOf(bytes))) fail(`this is not a Tickwise ${kind}`)
  const truncated = (size: number) =>
    fail(`this ${kind} is truncated: it has ${bytes.length} bytes of ${size}`)
  if (bytes.length < HEADER_SIZE) truncated(HEADER_SIZE)

  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_SIZE)
  const format = header.getUint32(FORMAT_AT, true)
  if (format > FORMAT) {
    fail(`this ${kind} is of format ${format}, newer than this release's ${FORMAT}. Update @tickwise/loop`)
  }
  if (format === 0) corrupt(kind, 'there is no format 0')
  const size = HEADER_SIZE + header.getUint32(LENGTH_AT, true)
  if (bytes.length < size) truncated(size)
  if (bytes.length > size) corrupt(kind, `it has ${bytes.length} bytes, and says that it has ${size}`)
  const body = bytes.subarray(HEADER_SIZE)
  if (crc32(body) !== header.getUint32(CHECKSUM_AT, true)) corrupt(kind, 'its checksum does not match')
  return readValue(body, (cause) => corrupt(kind, cause))
}
