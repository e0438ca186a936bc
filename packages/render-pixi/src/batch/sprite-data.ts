import type { Pose } from '@tickwise/physics-systems/transform'
import type { EntityId } from 'bitecs'
import { DATA_WIDTH, FIELDS, type Field } from './shaders.js'

/** One value for all sprites, or a column indexed by entity id. */
export type FieldSource = number | ArrayLike<number>

/** Floats in a row of the data texture. */
export const ROW_LENGTH = 4 * DATA_WIDTH

/** As many as fit in the tallest data texture. */
export const MAX_SPRITES = 1_000_000

/** Copying and uploading a range of ids costs about a third as much for each id as picking out its members. */
const MAX_SPREAD = 3

const ENTITY = FIELDS.indexOf('entity')

/**
 * What the shader reads, as one array. Element `i` holds field `i` if it is a constant. Any other field has a plane,
 * which starts at `planes[i]` and has a row for each sprite. Where the members' ids lie close together, a plane is a
 * straight copy of the range of the column, which takes no JavaScript loop, and the `entity` plane leads from a
 * sprite to its row.
 */
export class SpriteData {
  floats = new Float32Array(ROW_LENGTH)
  /** How many of `floats` are in use. */
  length = 0
  /** 0 for a constant. */
  readonly planes = new Float32Array(FIELDS.length)
  /** The id in row 0 when ranges are copied, and otherwise 0. */
  firstEntity = 0
  members: readonly EntityId[] = []
  /** Positions are stored from here, which keeps them precise far out in the world. */
  readonly origin = { x: 0, y: 0 }
  readonly #sources: FieldSource[]
  /** The fields whose source is a `Float32Array`, as most are. */
  readonly #floatFields: number[]
  /** Views on the range of each typed column. */
  #ranges: (ArrayLike<number> | undefined)[] = []
  #rows = 0

  constructor(sources: Record<Exclude<Field, 'entity'>, FieldSource>) {
    this.#sources = FIELDS.map((field) => (field === 'entity' ? 0 : sources[field]))
    this.#floatFields = [...FIELDS.keys()].filter((field) => this.#sources[field] instanceof Float32Array)
  }

  /** Lays the planes out for these entities, whose ids ascend. It may replace `floats`. */
  setMembers(members: readonly EntityId[]): void {
    const first = members[0] ?? 0
    const span = members.length && members[members.length - 1] - first + 1
    const copiesRanges = span > 0 && span <= Math.min(MAX_SPREAD * members.length, MAX_SPRITES)
    this.members = members
    this.firstEntity = copiesRanges ? first : 0
    this.#rows = copiesRanges ? span : members.length
    this.#ranges = this.#sources.map((source) =>
      copiesRanges && ArrayBuffer.isView(source)
        ? (source as Float32Array).subarray(first, first + span)
        : undefined,
    )

    this.length = FIELDS.length
    this.#sources.forEach((source, field) => {
      const hasPlane = field === ENTITY ? copiesRanges : typeof source !== 'number'
      this.planes[field] = hasPlane ? this.length : 0
      if (hasPlane) this.length += this.#rows
    })
    if (this.length > this.floats.length) {
      const height = Math.min(Math.ceil((1.5 * this.length) / ROW_LENGTH), DATA_WIDTH)
      this.floats = new Float32Array(height * ROW_LENGTH)
    }
    if (copiesRanges) copyIds(members, this.floats, this.planes[ENTITY] | 0)
  }

  /** Copies the columns. */
  fill(): void {
    const { floats, members, firstEntity } = this
    for (let field = 0; field < FIELDS.length; field++) {
      const source = this.#sources[field]
      const range = this.#ranges[field]
      const plane = this.planes[field]
      if (typeof source === 'number') floats[field] = source
      else if (range) floats.set(range, plane)
      else if (firstEntity !== 0) for (const eid of members) floats[plane + eid - firstEntity] = source[eid]
      else if (!(source instanceof Float32Array)) gather(source, members, floats, plane | 0)
    }
    if (firstEntity === 0) this.#gatherFloats()
    const { x, y } = this.origin
    if (x === 0 && y === 0) return
    this.#fillFrom(x, 'previousX')
    this.#fillFrom(x, 'x')
    this.#fillFrom(y, 'previousY')
    this.#fillFrom(y, 'y')
  }

  /** Four columns at a time, which is quicker than one after another. The last is repeated to fill a group. */
  #gatherFloats(): void {
    const { floats, members, planes } = this
    const fields = this.#floatFields
    const columns = this.#sources as Float32Array[]
    for (let i = 0, last = fields.length - 1; i <= last; i += 4) {
      const fieldB = fields[Math.min(i + 1, last)]
      const fieldC = fields[Math.min(i + 2, last)]
      const fieldD = fields[Math.min(i + 3, last)]
      const a = columns[fields[i]]
      const b = columns[fieldB]
      const c = columns[fieldC]
      const d = columns[fieldD]
      const planeA = planes[fields[i]] | 0
      const planeB = planes[fieldB] | 0
      const planeC = planes[fieldC] | 0
      const planeD = planes[fieldD] | 0
      for (let row = 0; row < members.length; row++) {
        const eid = members[row]
        floats[planeA + row] = a[eid]
        floats[planeB + row] = b[eid]
        floats[planeC + row] = c[eid]
        floats[planeD + row] = d[eid]
      }
    }
  }

  #fillFrom(origin: number, name: Field): void {
    const { floats, members } = this
    const field = FIELDS.indexOf(name)
    const source = this.#sources[field] as ArrayLike<number>
    for (let i = 0; i < members.length; i++)
      floats[this.planes[field] + this.#rowOf(i)] = source[members[i]] - origin
  }

  /** Overwrites a sprite's previous or current pose. */
  setPose(sprite: number, firstField: 'previousX' | 'x', pose: Pose): void {
    const { floats, planes } = this
    const field = FIELDS.indexOf(firstField)
    const row = this.#rowOf(sprite)
    floats[planes[field] + row] = pose.x - this.origin.x
    floats[planes[field + 1] + row] = pose.y - this.origin.y
    floats[planes[field + 2] + row] = pose.rotation
    floats[planes[field + 3] + row] = pose.scaleX
    floats[planes[field + 4] + row] = pose.scaleY
  }

  read(sprite: number, name: Field): number {
    const field = FIELDS.indexOf(name)
    return this.floats[this.planes[field] === 0 ? field : this.planes[field] + this.#rowOf(sprite)]
  }

  #rowOf(sprite: number): number {
    return this.firstEntity === 0 ? sprite : this.members[sprite] - this.firstEntity
  }
}

function gather(
  column: ArrayLike<number>,
  members: readonly EntityId[],
  into: Float32Array,
  at: number,
): void {
  for (let i = 0; i < members.length; i++) into[at + i] = column[members[i]]
}

/** `set` takes longer over a plain array. */
function copyIds(members: readonly EntityId[], into: Float32Array, at: number): void {
  for (let i = 0; i < members.length; i++) into[at + i] = members[i]
}
