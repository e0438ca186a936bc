// Tests for what a file's values ought to be.

export const isWhole = (value: unknown, min = 0, max = Number.MAX_SAFE_INTEGER): value is number =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max

export const isRate = (hz: unknown): boolean => typeof hz === 'number' && hz > 0 && hz <= 10_000

export const isNumbers = (value: unknown): value is ArrayLike<number> =>
  ArrayBuffer.isView(value)
    ? !(value instanceof BigInt64Array || value instanceof BigUint64Array)
    : // Unlike `every`, `findIndex` visits holes.
      Array.isArray(value) && value.findIndex((item) => typeof item !== 'number') < 0

/** Keeps a name from a file short enough for a message. */
export const shorten = (name: string): string => (name.length > 60 ? `${name.slice(0, 60)}...` : name)
