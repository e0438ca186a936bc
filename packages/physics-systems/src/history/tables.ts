// The kernel's state as named columns of numbers, which mean the same whatever the layout of a record. The names and
// types come from the kernel's declarations, so renaming a field there changes the format.
import {
  type BytesView,
  type Part,
  type Pointer,
  type Scalar,
  STATE,
  Storage,
} from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import { contentOf, fillList } from '../kernel/lists.js'

const ARRAYS = {
  bool: Uint8Array,
  u8: Uint8Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
}

type Column = InstanceType<(typeof ARRAYS)[Scalar]>

/** By part: a column for each field, or one array for a part whose records have no fields. */
export type Tables = Record<string, Column | Record<string, Column>>

/** The most that the tables of one save may fill. A file holds no more. */
const MAX_BYTES = 256 * 2 ** 20

/** `makeImage` puts a part's records, by its index in `STATE`, in the kernel's image. */
export function writeTables(kernel: Kernel, makeImage: (part: number) => void): Tables {
  const tables: Tables = {}
  for (const [index, part] of STATE.entries()) {
    makeImage(index)
    tables[part.name] = writeTable(kernel, part)
  }
  return tables
}

function writeTable(kernel: Kernel, { content, recordSize }: Part): Tables[string] {
  const { call } = kernel
  const copyOut = (type: Scalar, list: Pointer<BytesView>) =>
    new ARRAYS[type](contentOf(kernel, list).slice().buffer)
  if (typeof content === 'string') return copyOut(content, call.theImage())
  const table: Record<string, Column> = {}
  for (const { name, type, offset } of content) {
    call.gatherField(recordSize, offset, ARRAYS[type].BYTES_PER_ELEMENT)
    table[name] = copyOut(type, call.theFieldColumn())
  }
  return table
}

/**
 * Gives a kernel the state in some tables, without checking what the records say. A table or a column that is
 * missing is zero, so that a save from before it existed still opens.
 */
export function readTables(kernel: Kernel, tables: Tables): void {
  const byteLengths = STATE.map((part) => measureTable(part, tables[part.name]))
  if (byteLengths.reduce((sum, length) => sum + length) > MAX_BYTES)
    throw new Error(`its tables pass the limit of ${MAX_BYTES / 2 ** 20} MiB`)
  const { call } = kernel
  call.collectEdits()
  for (const [index, part] of STATE.entries()) {
    call.resizeList(call.theImage(), byteLengths[index])
    contentOf(kernel, call.theImage()).fill(0)
    if (tables[part.name]) readTable(kernel, part, tables[part.name])
    call.restoreFromImage(index)
  }
}

/** Checks a table's form, and returns the bytes that its records take. */
function measureTable({ name, content, recordSize, storage }: Part, table: unknown): number {
  if (table === undefined) return storage === Storage.Struct ? recordSize : 0
  if (typeof content === 'string') {
    const { byteLength } = checkColumn(name, content, table)
    if (byteLength % recordSize !== 0) throw new Error(`${name} is cut short`)
    return byteLength
  }
  if (typeof table !== 'object' || table === null) throw new Error(`${name} is not a table`)
  let count = storage === Storage.Struct ? 1 : undefined
  for (const field of content) {
    const column = (table as Record<string, unknown>)[field.name]
    if (column === undefined) continue
    const { length } = checkColumn(`${name}.${field.name}`, field.type, column)
    count ??= length
    if (length !== count) throw new Error(`${name}.${field.name} has ${length} rows, and not ${count}`)
  }
  return (count ?? 0) * recordSize
}

function checkColumn(name: string, type: Scalar, column: unknown): Column {
  if (!(column instanceof ARRAYS[type])) throw new Error(`${name} is not a column of ${type}`)
  if (type === 'bool' && (column as Uint8Array).some((flag) => flag > 1))
    throw new Error(`${name} has a flag that is neither 0 nor 1`)
  return column as Column
}

/** Fills the kernel's image, which has the right length already. */
function readTable(kernel: Kernel, { content, recordSize }: Part, table: Tables[string]): void {
  const { call } = kernel
  const copyIn = (list: Pointer<BytesView>, { buffer, byteOffset, byteLength }: Column) =>
    fillList(kernel, list, new Uint8Array(buffer, byteOffset, byteLength))
  if (typeof content === 'string') copyIn(call.theImage(), table as Column)
  else {
    for (const { name, offset } of content) {
      const column = (table as Record<string, Column | undefined>)[name]
      if (!column) continue
      copyIn(call.theFieldColumn(), column)
      call.scatterField(recordSize, offset, column.BYTES_PER_ELEMENT)
    }
  }
}
