// The backdrop. Each strip repeats side by side, and has its horizon at y = 0.
import { colors } from './colors.js'
import { glow, noise, type Pen } from './easel.js'

export const STRIP = 1200
const FOOT = 900

export function drawSunAndStars(pen: Pen): void {
  for (let i = 0; i < 220; i++) {
    const height = noise(i, 2)
    pen.circle(noise(i) * 1800 - 900, -110 - height * 520, 0.5 + noise(i, 3) * 0.8)
    pen.fill({ color: colors.cream, alpha: Math.min(0.9, 0.15 + height * 2) })
  }
  glow(pen, 130, 0, 130, 0xffe9b0)
  pen.circle(130, 0, 40).fill(0xfff3c9)
}

export function drawClouds(pen: Pen): void {
  for (let i = 0; i < 8; i++) {
    const [x, y, width] = [i * 150 + noise(i, 4) * 60, -40 - noise(i, 5) * 130, 70 + noise(i, 6) * 90]
    const color = y < -105 ? 0xa8639a : 0xf5a39a
    pen.roundRect(x, y, width, 11, 5.5).roundRect(x + width * 0.2, y - 8, width * 0.5, 14, 7)
    pen.roundRect(x + width * 0.45, y + 8, width * 0.75, 8, 4).fill(color)
  }
}

export function drawMountains(pen: Pen): void {
  for (let i = 0; i < 9; i++) {
    const [x, height] = [i * 133 + noise(i, 7) * 50, 60 + noise(i, 8) * 85]
    const [top, half] = [90 - height, height * 1.25]
    pen.poly([x - half, 90, x, top, x + half, 90]).fill(0xb9759b)
    pen
      .poly([
        x - half,
        90,
        x,
        top,
        x - height * 0.12,
        top + height * 0.35,
        x + height * 0.1,
        top + height * 0.55,
        x - height * 0.15,
        90,
      ])
      .fill(0x9e6597)
  }
  pen.rect(0, 89, STRIP + 1, 200).fill(0x9e6597)
}

/** A rolling height that is the same at both ends of a strip. */
function swell(x: number, waves: number, height: number): number {
  const angle = (2 * Math.PI * x) / STRIP
  return height * (Math.sin(angle * waves) + 0.5 * Math.sin(angle * (2 * waves + 1) + 1))
}

function drawWoodedRidge(pen: Pen, level: number, waves: number, treeSize: number, color: number): void {
  const heightAt = (x: number) => level + swell(x, waves, 15)
  const ridge = Array.from({ length: 61 }, (_, i) => [(i * STRIP) / 60, heightAt((i * STRIP) / 60)])
  pen.poly([0, FOOT, ...ridge.flat(), STRIP + 1, heightAt(0), STRIP + 1, FOOT]).fill(color)
  for (let x = 0; x < STRIP; x += treeSize * 0.36) {
    if (swell(x + 200, waves + 2, 1) + noise(x, level) < 0.45) continue
    const size = treeSize * (0.6 + noise(x, 9) * 0.7)
    for (let tier = 0; tier < 3; tier++) {
      const [y, half] = [heightAt(x) + 5 - tier * size * 0.26, size * (0.28 - tier * 0.06)]
      pen.poly([x - half, y, x, y - size * 0.5, x + half, y]).fill(color)
    }
  }
}

export const drawHills = (pen: Pen) => drawWoodedRidge(pen, 78, 3, 26, 0x74548f)
export const drawForest = (pen: Pen) => drawWoodedRidge(pen, 112, 2, 58, 0x4c417c)
