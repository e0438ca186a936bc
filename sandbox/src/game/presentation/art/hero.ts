// The parts of a clockwork toy that faces right. The body stands on y = 0, and each other part turns about its origin.
import { colors } from './colors.js'
import { line, type Pen } from './easel.js'

const OUTLINE = { color: colors.ink, width: 1.2 }

export function drawBody(pen: Pen): void {
  pen.roundRect(-7.5, -17, 15, 12, 4).fill(colors.coat).stroke(OUTLINE)
  pen.rect(-6.5, -9.5, 13, 2).fill(colors.coatDark)
  pen.circle(4, -12, 1.3).fill(colors.gold)
  pen.roundRect(-9.5, -28.5, 19.5, 13.5, 5.5).fill(colors.cream).stroke(OUTLINE)
  pen.roundRect(-2.5, -25.5, 11.5, 8, 3.5).fill(colors.ink)
  pen
    .circle(-6, -21.5, 2)
    .fill(colors.gold)
    .stroke({ ...OUTLINE, width: 0.8 })
}

export function drawEyes(pen: Pen): void {
  pen.roundRect(-3.4, -2.2, 2.4, 4.4, 1.2).roundRect(1.2, -2.2, 2.4, 4.4, 1.2).fill(0x8ff5ff)
}

export function drawLeg(pen: Pen): void {
  line(pen, [0, 0, 0, 5], colors.iron, 3)
  pen
    .roundRect(-2.5, 3.8, 7, 3.2, 1.6)
    .fill(colors.cream)
    .stroke({ ...OUTLINE, width: 0.9 })
}

export function drawArm(pen: Pen): void {
  line(pen, [0, 0, 0, 4], colors.ink, 2.6)
  pen
    .circle(0, 5, 2.3)
    .fill(colors.cream)
    .stroke({ ...OUTLINE, width: 0.9 })
}

export function drawKey(pen: Pen): void {
  line(pen, [1, 0, -6, 0], colors.goldDark, 2.4)
  for (const y of [-3.4, 3.4]) pen.circle(-7.5, y, 2.8).stroke({ color: colors.gold, width: 2.2 })
}

export function drawTassel(pen: Pen): void {
  line(pen, [0, 0, 0, -5], colors.ink, 1.3)
  pen
    .circle(0, -6, 2.2)
    .fill(colors.coat)
    .stroke({ ...OUTLINE, width: 0.8 })
}
