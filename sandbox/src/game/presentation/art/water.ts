import { colors } from './colors.js'
import { line, type Pen } from './easel.js'

export const WAVELENGTH = 64
/** Half its width: enough for the widest window. */
const REACH = 24 * WAVELENGTH

/** A sheet of water, which can be slid by a wavelength unseen. */
export function drawWater(pen: Pen, depth: number): void {
  const surface: number[] = []
  for (let x = -REACH; x <= REACH; x += 8) surface.push(x, 2.2 * Math.sin((2 * Math.PI * x) / WAVELENGTH))
  pen.poly([-REACH, depth, ...surface, REACH, depth]).fill({ color: colors.water, alpha: 0.72 })
  for (let y = 20; y < depth; y += 22)
    pen.rect(-REACH, y, 2 * REACH, depth - y).fill({ color: colors.ink, alpha: 0.13 })
  line(pen, surface, colors.foam, 2, 0.8)
  for (let x = -REACH; x < REACH; x += WAVELENGTH) {
    pen
      .roundRect(x, 11, 18, 2, 1)
      .roundRect(x + 34, 27, 11, 2, 1)
      .fill({ color: colors.foam, alpha: 0.22 })
  }
}
