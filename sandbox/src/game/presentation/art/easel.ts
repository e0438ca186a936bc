import type { Loop } from '@tickwise/loop'
import { Graphics, GraphicsContext, type GraphicsOptions } from 'pixi.js'

export type Pen = GraphicsContext
export type Drawing = (pen: Pen) => unknown
/** Makes a view of a drawing. Views of one drawing share its geometry. */
export type Paint = (drawing: Drawing, options?: GraphicsOptions) => Graphics

export function createEasel(loop: Loop): Paint {
  const contexts = new Map<Drawing, Pen>()
  loop.onDispose(() => {
    for (const context of contexts.values()) context.destroy()
  })
  return (drawing, options) => {
    const context = contexts.get(drawing) ?? new GraphicsContext()
    if (!contexts.has(drawing)) drawing(context)
    contexts.set(drawing, context)
    return new Graphics({ ...options, context })
  }
}

/** A number from 0 to 1 that looks random, and is always the same for the same arguments. */
export function noise(a: number, b = 0): number {
  const mixed = Math.imul(Math.imul(a + 131, 0x9e3779b1) ^ Math.imul(b + 71, 0x85ebca6b), 0xc2b2ae35)
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 0) / 2 ** 32
}

/** A line through points given as x, y, x, y, and so on. */
export function line(pen: Pen, points: number[], color: number, width: number, alpha = 1): void {
  pen.poly(points, false).stroke({ color, width, alpha, cap: 'round', join: 'round' })
}

export function glow(pen: Pen, x: number, y: number, radius: number, color: number): void {
  for (let ring = 1; ring <= 7; ring++) pen.circle(x, y, (radius * ring) / 7).fill({ color, alpha: 0.06 })
}

export function gear(pen: Pen, x: number, y: number, radius: number, teeth: number): Pen {
  const points = Array.from({ length: teeth * 4 }, (_, i) => {
    const angle = (i / (teeth * 4)) * 2 * Math.PI
    const reach = i % 4 < 2 ? radius : radius * 0.74
    return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) }
  })
  return pen.poly(points)
}
