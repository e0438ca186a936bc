// The kernel's state as named columns of numbers, which mean the same whatever the layout of a record. The names and
// types come from the kernel's declarations, so renaming a field there changes the format.
import { type Field, type Part, type Scalar, STATE, Storage } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import { contentOf } from '../kernel/lists.js'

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

/** `bytesOf` gives each part's records, by its index in `STATE`. */
export function writeTables(bytesOf: (part: number) => Uint8Array): Tables {
  return Object.fromEntries(STATE.map((part, index) => [part.name, writeTable(part, bytesOf(index))]))
}

function writeTable({ content, recordSize }: Part, records: Uint8Array): Tables[string] {
  if (typeof content === 'string') return viewAs(content, records).slice()
  const table: Record<string, Column> = {}
  for (const { name, type, offset } of content) {
    const cells = viewAs(type, records)
    const column = new ARRAYS[type](records.length / recordSize)
    const stride = recordSize / column.BYTES_PER_ELEMENT
    for (let i = 0, at = offset / column.BYTES_PER_ELEMENT; i < column.length; i++, at += stride)
      column[i] = cells[at]
    table[name] = column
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
    const records = contentOf(kernel, call.theImage()).fill(0)
    if (records.length > 0) readTable(part, tables[part.name] ?? {}, records)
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

function readTable({ content, recordSize }: Part, table: Tables[string], records: Uint8Array): void {
  if (typeof content === 'string') viewAs(content, records).set(table as Column)
  else
    for (const field of content)
      readColumn(field, (table as Record<string, Column>)[field.name], records, recordSize)
}

function readColumn(
  { type, offset }: Field,
  column: Column | undefined,
  records: Uint8Array,
  recordSize: number,
) {
  if (!column) return
  const cells = viewAs(type, records)
  const stride = recordSize / column.BYTES_PER_ELEMENT
  for (let i = 0, at = offset / column.BYTES_PER_ELEMENT; i < column.length; i++, at += stride)
    cells[at] = column[i]
}

function viewAs(type: Scalar, { buffer, byteOffset, byteLength }: Uint8Array): Column {
  return new ARRAYS[type](buffer as ArrayBuffer, byteOffset, byteLength / ARRAYS[type].BYTES_PER_ELEMENT)
}
