import type { Context } from '../context.js'
import type { Heap } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'

/** By the kernel's `Column`. */
export const COLUMN_NAMES = [
  'Transform.x',
  'Transform.y',
  'Transform.rotation',
  'Velocity.x',
  'Velocity.y',
  'Velocity.angular',
]

/** The game's arrays, in that order. */
export function columnsOf({ transforms: { Transform }, Velocity }: Context): Float32Array[] {
  return [Transform.x, Transform.y, Transform.rotation, Velocity.x, Velocity.y, Velocity.angular]
}

/** The same rows of one column, in the game's array and in the kernel's two. */
interface Window {
  game: Float32Array
  incoming: Float32Array
  published: Float32Array
}

/** Copies whole columns in and out: several times quicker than a loop over the bodies, unless few have moved. */
export class Columns {
  readonly #columns: Float32Array[]
  #windows: Window[] = []
  #start = 0
  #end = 0
  #address = 0
  /** There is another once the memory has grown, or the world has moved to another kernel. */
  #heap: Heap | undefined

  constructor(private readonly context: Context) {
    this.#columns = columnsOf(context)
  }

  copyIn(): void {
    const { call } = this.context.kernel
    call.prepareStep()
    if (this.context.kernel.rowRange.end === 0) return
    for (let i = 0; i < this.#columns.length; i++) {
      // `findWrites` can grow the kernel's memory, which closes the windows.
      const { incoming, game } = this.#currentWindows()[i]
      incoming.set(game)
      call.findWrites(i)
    }
  }

  copyOut(): void {
    const windows = this.#currentWindows()
    const { call, bytes, heap } = this.context.kernel
    const count = call.changedRowCount()
    const first = bytes(call.theChangedRows()).data >>> 2
    const { i32 } = heap()
    const start = this.#start
    for (let i = 0; i < windows.length; i++) {
      const { game, published } = windows[i]
      if (count < 0) game.set(published)
      for (let at = first; at < first + count; at++) {
        const row = i32[at] - start
        game[row] = published[row]
      }
    }
  }

  #currentWindows(): Window[] {
    const { kernel, loop } = this.context
    const start = kernel.rowRange.start
    const end = Math.min(kernel.rowRange.end, loop.capacity)
    // The kernel's columns all move together.
    const address = kernel.bytes(kernel.call.publishedColumn(0)).data
    const isStale = start !== this.#start || end !== this.#end || address !== this.#address
    if (isStale || kernel.heap() !== this.#heap) this.#open(start, end, address)
    return this.#windows
  }

  /** Apart from the check above, which would otherwise allocate this closure's scope at every call. */
  #open(start: number, end: number, address: number): void {
    this.#windows = this.#columns.map((column, i) => openWindow(this.context.kernel, column, i, start, end))
    this.#start = start
    this.#end = end
    this.#address = address
    this.#heap = this.context.kernel.heap()
  }
}

function openWindow(
  { call, bytes, heap }: Kernel,
  column: Float32Array,
  index: number,
  start: number,
  end: number,
): Window {
  const rowsAt = (address: number) => heap().f32.subarray(address / 4 + start, address / 4 + end)
  return {
    game: column.subarray(start, end),
    incoming: rowsAt(bytes(call.incomingColumn()).data),
    published: rowsAt(bytes(call.publishedColumn(index)).data),
  }
}
