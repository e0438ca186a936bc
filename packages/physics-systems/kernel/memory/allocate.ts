// A `scratch` declaration has one fixed address. Scratch of which each worker needs its own is allocated instead, and
// reached through a struct of pointers. None of it is ever freed.

import { CHECKED, reserve } from './declare'
import { allocateBytes } from './heap'
import { junkBytes, junkList } from './junk'
import { Bytes, List, Values } from './list'

@unmanaged
class Allocation {
  address!: usize
  size!: i32
}

/** Only the checked build keeps these two, to fill what they list with junk. */
const structs = reserve<List<Allocation>>()
const lists = reserve<Values<Bytes>>()

/** A zeroed struct that keeps its contents. */
export function allocate<T>(): T {
  return changetype<T>(allocateZeros(offsetof<T>()))
}

function allocateZeros(size: i32): usize {
  const address = allocateBytes(size)
  memory.fill(address, 0, size)
  return address
}

/** A struct that holds nothing between two tasks. Write it before reading it. */
export function allocateScratch<T>(): T {
  return changetype<T>(allocateScratchBytes(offsetof<T>()))
}

export function allocateScratchBytes(size: i32): usize {
  const address = allocateZeros(size)
  if (CHECKED) {
    const allocation = structs.add()
    allocation.address = address
    allocation.size = size
  }
  return address
}

/** The same for a list. */
export function allocateScratchList<T extends Bytes>(): T {
  const list = allocate<T>()
  if (CHECKED) lists.push(list)
  return list
}

export function junkAllocatedScratch(): void {
  for (let i = 0; i < structs.length; i++) junkBytes(structs.at(i).address, structs.at(i).size)
  for (let i = 0; i < lists.length; i++) junkList(lists.at(i))
}
