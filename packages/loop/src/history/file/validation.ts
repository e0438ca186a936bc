// Tests for what a file's values ought to be.

export const isWhole = (value: unknown, min = 0, max = Number.MAX_SAFE_INTEGER): value is number =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max

export const isRate = (hz: unknown): boolean => typeof hz === 'number' && hz > 0 && hz <= 10_000

/** Unlike `every`, this sees the holes of a list. */
export function isListOf<Item>(
  list: readonly Item[],
  isItem: (item: Item, index: number) => boolean,
): boolean {
  if (!Array.isArray(list)) return false
  for (let i = 0; i < list.length; i++) if (!isItem(list[i], i)) return false
  return true
}

export function isNumbers(value: unknown): value is ArrayLike<number> {
  if (!ArrayBuffer.isView(value)) return isListOf(value as unknown[], (item) => typeof item === 'number')
  return !(value instanceof BigInt64Array || value instanceof BigUint64Array || value instanceof DataView)
}

/** Keeps a name from a file short enough for a message. */
export const shorten = (name: string): string => (name.length > 60 ? `${name.slice(0, 60)}...` : name)
