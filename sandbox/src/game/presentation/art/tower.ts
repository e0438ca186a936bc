// The clock tower, about the foot of its door.
import { colors } from './colors.js'
import { glow, line, noise, type Pen } from './easel.js'

/** The y of the middle of the clock. */
export const TOWER_CLOCK = -214
const WINDOWS = [-26, 26]

export function drawTower(pen: Pen): void {
  pen.poly([-62, 0, -52, -160, 52, -160, 62, 0]).fill(0xb58a94)
  pen.poly([-62, 0, -52, -160, -36, -160, -42, 0]).fill(0x8f6c8c)
  for (let i = 0; i < 30; i++)
    pen
      .roundRect(noise(i, 1) * 76 - 44, -14 - (i % 15) * 10, 15, 7, 2)
      .fill({ color: colors.cream, alpha: 0.16 })
  pen.rect(-58, -268, 116, 108).fill(0xc99b9b).rect(-58, -268, 14, 108).fill(0x9c7590)
  pen
    .roundRect(-66, -166, 132, 11, 3)
    .roundRect(-68, -276, 136, 11, 3)
    .roundRect(-68, -9, 136, 9, 3)
    .fill(colors.stone)
  pen.poly([-72, -276, -26, -306, 0, -356, 26, -306, 72, -276]).fill(colors.coat)
  pen.poly([-72, -276, -26, -306, 0, -356, -10, -276]).fill(colors.coatDark)
  line(pen, [0, -354, 0, -376], colors.gold, 2.5)
  pen.poly([1, -376, 24, -370, 1, -364]).fill(colors.gold)
  pen.circle(0, TOWER_CLOCK, 42).fill(0xd9cbd0).stroke({ color: colors.goldDark, width: 5 })
  drawHours(pen)
  pen.roundRect(-25, -66, 50, 90, 25).fill(colors.stone).roundRect(-19, -60, 38, 80, 19).fill(colors.ink)
  for (const x of WINDOWS) pen.roundRect(x - 7, -132, 14, 32, 7).fill(colors.ink)
}

function drawHours(pen: Pen): void {
  for (let hour = 0; hour < 12; hour++) {
    const [x, y, from] = [Math.cos((hour * Math.PI) / 6), Math.sin((hour * Math.PI) / 6), hour % 3 ? 32 : 28]
    line(pen, [x * from, TOWER_CLOCK + y * from, x * 35, TOWER_CLOCK + y * 35], colors.iron, 2.4)
  }
}

/** Laid over the tower once the clock runs. */
export function drawTowerLights(pen: Pen): void {
  glow(pen, 0, TOWER_CLOCK, 110, colors.gold)
  pen.circle(0, TOWER_CLOCK, 39.5).fill(colors.cream)
  drawHours(pen)
  pen.roundRect(-19, -60, 38, 80, 19).fill(colors.gold)
  for (const x of WINDOWS) pen.roundRect(x - 7, -132, 14, 32, 7).fill(colors.gold)
}

export function drawHand(pen: Pen): void {
  pen.poly([-3, 6, -3.5, -14, 0, -32, 3.5, -14, 3, 6]).fill(colors.ink).circle(0, 0, 4).fill(colors.goldDark)
}
