// Creatures face right, and cannons left.
import { colors } from './colors.js'
import { line, type Pen } from './easel.js'

const OUTLINE = { color: colors.ink, width: 1.3 }

function drawEye(pen: Pen, x: number, y: number): void {
  pen
    .circle(x, y, 3)
    .fill(colors.cream)
    .circle(x + 1, y + 0.3, 1.5)
    .fill(colors.coatDark)
  line(pen, [x - 3, y - 4, x + 3.5, y - 1.8], colors.ink, 1.8)
}

export function drawBeetle(pen: Pen): void {
  pen
    .poly([12, -2, 18, -4, 19, -11, 15, -6, 10, -5])
    .fill(colors.cream)
    .stroke({ ...OUTLINE, width: 1 })
  pen.circle(10, 0, 6).fill(colors.iron).stroke(OUTLINE)
  pen.moveTo(-14, 5).bezierCurveTo(-15, -16, 9, -16, 8, 5).closePath().fill(colors.shell).stroke(OUTLINE)
  pen.circle(-8, -1, 2.2).circle(-1, 1, 1.7).circle(1, -5, 2).fill(0x5c3cb8)
  line(pen, [-9, -5.5, -6.5, -7.5, -3.5, -8.2], colors.cream, 1.6, 0.75)
  drawEye(pen, 11.5, 0)
}

export function drawBeetleLegs(pen: Pen): void {
  for (const x of [-9, -2, 5]) line(pen, [x, 3, x + 1, 7, x - 0.5, 9], colors.ink, 2)
}

export function drawWasp(pen: Pen): void {
  pen
    .poly([-11, 0, -20, 5, -10, 6])
    .fill(colors.cream)
    .stroke({ ...OUTLINE, width: 1 })
  pen.ellipse(-2, 2, 11, 8.5).fill(0xffa42e).stroke(OUTLINE)
  pen.ellipse(-7, 2, 1.7, 7).ellipse(-1, 2, 1.9, 8.3).fill(colors.ink)
  line(pen, [9, -5, 11, -11, 15, -12], colors.ink, 1.2)
  pen.circle(8, -0.5, 6.5).fill(colors.iron).stroke(OUTLINE)
  drawEye(pen, 9.5, -0.5)
}

export function drawWings(pen: Pen): void {
  pen.ellipse(-6, -13, 4.5, 9).fill({ color: colors.foam, alpha: 0.6 })
  pen.ellipse(0, -14, 4.5, 10).fill({ color: colors.foam, alpha: 0.85 })
}

export function drawBarrel(pen: Pen): void {
  pen.circle(15, 0, 4).fill(colors.goldDark)
  pen.roundRect(-18, -12, 33, 24, 10).fill(colors.iron).stroke(OUTLINE)
  line(pen, [-11, -7, 6, -7], colors.stoneLight, 2.4)
  pen.roundRect(-21, -13.5, 7, 27, 3).fill(colors.goldDark).stroke(OUTLINE)
}

export function drawCarriage(pen: Pen): void {
  pen.poly([-12, 16, -4, 2, 8, 2, 16, 16]).fill(colors.coatDark).stroke(OUTLINE)
  pen.circle(2, 6, 3).fill(colors.gold)
}

export function drawCannonball(pen: Pen): void {
  pen
    .poly([3, -8, 30, 0, 3, 8])
    .fill({ color: colors.coat, alpha: 0.75 })
    .poly([3, -5, 20, 0, 3, 5])
    .fill(colors.gold)
  pen.circle(0, 0, 9.5).fill(colors.ink).stroke({ color: colors.coat, width: 1.4 })
  pen.circle(-3, -3.5, 2.4).fill(colors.stoneLight)
}
