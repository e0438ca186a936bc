// A patch is all that a snapshot holds of its own: each tracked part's changed records, and the other parts whole.
// It begins with a Section for each part.

import { nextLanes, zero } from '../maths/lanes'
import { scratch } from '../memory/declare'
import { Bytes, Values } from '../memory/list'
import { copyBytes, Hash, hashBytes, mix } from '../memory/records'
import { collectEdits, renewBases } from './bases'
import { Part, parts } from './parts'

/** What a patch holds of one part. */
@unmanaged
export class Section {
  /** The sum of the hashes of the records that the patch leaves to the base. */
  unchangedHash!: Hash
  /** Of the whole part. */
  byteLength!: i32
  /** Where its content starts in the patch: `count` ascending indices and then their records, or else the whole part. */
  offset!: i32
  count!: i32
  protected padding!: i32

  get content(): usize {
    return patch.data + this.offset
  }

  indexAt(place: i32): i32 {
    return load<i32>(this.content + place * 4)
  }

  recordAt(place: i32, recordSize: i32): usize {
    return this.content + this.count * 4 + place * recordSize
  }
}

/** The patch that is being written, hashed or restored. The game's side copies it out and in. */
export const patch = scratch<Bytes>()
const indices = scratch<Values<i32>>()

export function sectionAt(partIndex: i32): Section {
  return changetype<Section>(patch.data + partIndex * offsetof<Section>())
}

/** Fills `patch` from the present state. It may renew some bases first. */
export function writePatch(): void {
  collectEdits()
  renewBases()
  patch.clear()
  patch.extendBytes(parts.length * offsetof<Section>())
  for (let i = 0; i < parts.length; i++) {
    const part = parts.at(i)
    sectionAt(i).byteLength = part.list.byteLength
    sectionAt(i).offset = patch.byteLength
    if (part.isTracked) writeChangedRecords(part, i)
    else if (!part.list.isEmpty) patch.append(part.list)
  }
}

function writeChangedRecords(part: Part, partIndex: i32): void {
  let count = part.changed.listInto(indices)
  // Those past the end have been dropped.
  while (count > 0 && indices.at(count - 1) >= part.recordCount) count--
  const size = part.recordSize
  patch.resizeBytes(patch.byteLength + count * (4 + size))
  const section = sectionAt(partIndex)
  section.unchangedHash = part.unchangedHash
  section.count = count
  copyBytes(section.content, indices.data, count * 4)
  const source = part.list.data
  const target = section.recordAt(0, size)
  for (let place = 0; place < count; place++)
    copyBytes(target + place * size, source + indices.at(place) * size, size)
}

/** A hash of every byte of the state that `patch` stands for. It does not depend on what is left to the bases. */
export function hashPatch(): u32 {
  let hash = zero()
  for (let i = 0; i < parts.length; i++) hash = mix(hash, hashSection(parts.at(i), sectionAt(i)))
  for (let round = 0; round < 4; round++) hash = i32x4.add(mix(hash, i32x4(1, 2, 3, 4)), nextLanes(hash))
  return i32x4.extract_lane(mix(hash, nextLanes(hash)), 0)
}

function hashSection(part: Part, section: Section): Hash {
  if (!part.isTracked) return hashBytes(section.content, section.byteLength, section.byteLength)
  let sum = section.unchangedHash
  for (let place = 0; place < section.count; place++) {
    const record = section.recordAt(place, part.recordSize)
    sum = i32x4.add(sum, hashBytes(record, part.recordSize, section.indexAt(place)))
  }
  return sum
}
