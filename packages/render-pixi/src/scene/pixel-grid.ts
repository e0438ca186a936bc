/** The nearest multiple of `1 / grid`; the value itself when `grid` is 0. */
export const snapToGrid = (value: number, grid: number): number =>
  grid === 0 ? value : Math.round(value * grid) / grid
