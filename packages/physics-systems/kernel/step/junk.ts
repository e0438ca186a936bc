// The checked build fills scratch and caches with junk. Code that leans on what was left there then fails an
// assertion, or gives another hash than the release build.

import { rebuildRows, rebuildTrees } from '../history/caches'
import { Storage } from '../history/parts'
import { CHECKED, reserve } from '../memory/declare'
import { Bytes, List } from '../memory/list'
import { movingTree, restingTree, staticTree } from '../trees/trees'

export enum Lifetime {
  Pass = 0,
  Step = 1,
  Cache = 2,
}

/** One `scratch`, `stepScratch` or `cache` declaration. */
@unmanaged
class Temporary {
  address!: usize
  size!: i32
  storage!: i32
  lifetime!: i32
}

@unmanaged
class Junk {
  round!: u32
}

const temporaries = reserve<List<Temporary>>()
const junk = reserve<Junk>()

/** The game's side calls this once for each such declaration in the checked build. */
export function declareTemporary(address: usize, storage: i32, size: i32, lifetime: i32): void {
  const temporary = temporaries.addBlank()
  temporary.address = address
  temporary.size = size
  temporary.storage = storage
  temporary.lifetime = lifetime
}

export function junkBetweenPasses(): void {
  if (!CHECKED) return
  junk.round++
  // Not each time, so that the caches also get to age.
  if (junk.round % 29 === 0) junkTrees()
  fillAll(Lifetime.Pass)
}

export function junkBetweenSteps(): void {
  if (!CHECKED) return
  if (junk.round % 5 === 0) {
    fillAll(Lifetime.Cache)
    rebuildRows()
    rebuildTrees()
  }
  fillAll(Lifetime.Step)
  junkBetweenPasses()
}

/** Within a step the published columns lag behind the bodies, so they cannot be built again. */
function junkTrees(): void {
  fillList(staticTree)
  fillList(restingTree)
  fillList(movingTree)
  rebuildTrees()
}

function fillAll(lifetime: i32): void {
  for (let i = 0; i < temporaries.length; i++)
    if (temporaries.at(i).lifetime === lifetime) fill(temporaries.at(i))
}

function fill(temporary: Temporary): void {
  const list = changetype<Bytes>(temporary.address)
  // A list keeps its pointer and its capacity. Any fields after those are fair game.
  const kept = temporary.storage === Storage.Struct ? 0 : i32(offsetof<Bytes>())
  memory.fill(temporary.address + kept, junkByte(), temporary.size - kept)
  if (temporary.storage === Storage.List) fillList(list)
  if (temporary.storage !== Storage.Lists) return
  for (let offset = 0; offset < list.byteLength; offset += kept)
    fillList(changetype<Bytes>(list.data + offset))
}

/** Fills what was in use and some way past it, and leaves a wrong length. */
function fillList(list: Bytes): void {
  memory.fill(list.data, junkByte(), min(list.byteLength + 1024, list.byteCapacity))
  list.byteLength = min(48, list.byteCapacity)
}

/** As floats, these are NaN, a huge number and an ordinary one. */
function junkByte(): u8 {
  const kind = junk.round % 3
  return kind === 0 ? 0xff : kind === 1 ? 0x7f : 0x42
}
