import type { TileShape } from '@tickwise/physics-systems'
import { SECTIONS } from './map.js'

/** A tile's side, in pixels. */
export const TILE = 32
export const ROWS = 24
/** Rows of ground under each section's drawing. */
const FOUNDATION = 3

/** The characters of the map that are terrain. */
export const TERRAIN: Record<string, TileShape> = {
  '#': {},
  '%': {},
  '=': { oneWay: true },
  '/': { left: 0 },
  '\\': { right: 0 },
  '1': { left: 0, right: 0.5 },
  '2': { left: 0.5 },
  '3': { right: 0.5 },
  '4': { left: 0.5, right: 0 },
}

function rowsOf(drawing: string): string[] {
  const lines = drawing.split('\n').slice(1)
  const width = Math.max(...lines.map((line) => line.length))
  const foundation = Array(FOUNDATION).fill(lines[lines.length - 1].replace(/[^#%]/g, ' '))
  const sky = Array(ROWS - FOUNDATION - lines.length).fill('')
  return [...sky, ...lines, ...foundation].map((line) => line.padEnd(width))
}

const sections = SECTIONS.map(({ drawing }) => rowsOf(drawing))
const rows = Array.from({ length: ROWS }, (_, row) => sections.map((section) => section[row]).join(''))

export const COLUMNS = rows[0].length
export const WIDTH = COLUMNS * TILE
export const HEIGHT = ROWS * TILE
/** The y of the water's surface. */
export const WATER = HEIGHT - 2.7 * TILE
export const SIGNS = SECTIONS.flatMap(({ signs }) => signs)

/** The map's character at a place. Beyond its sides and bottom, the edge goes on. */
export function cellAt(column: number, row: number): string {
  return rows[Math.min(row, ROWS - 1)]?.[Math.max(0, Math.min(column, COLUMNS - 1))] ?? ' '
}

export interface Cell {
  column: number
  row: number
  /** Its middle, in pixels. */
  x: number
  y: number
}

/** Where the map has any of these characters, column by column. */
export function cellsOf(characters: string): Cell[] {
  const cells: Cell[] = []
  for (let column = 0; column < COLUMNS; column++) {
    for (let row = 0; row < ROWS; row++) {
      if (!characters.includes(rows[row][column])) continue
      cells.push({ column, row, x: (column + 0.5) * TILE, y: (row + 0.5) * TILE })
    }
  }
  return cells
}

/** The first cell and the length of each unbroken line of a character, going right, or else down. */
export function runsOf(
  character: string,
  direction: 'right' | 'down' = 'right',
): (Cell & { length: number })[] {
  const [across, down] = direction === 'right' ? [1, 0] : [0, 1]
  const holds = ({ column, row }: Cell, steps: number) =>
    rows[row + down * steps]?.[column + across * steps] === character
  return cellsOf(character)
    .filter((cell) => !holds(cell, -1))
    .map((cell) => {
      let length = 1
      while (holds(cell, length)) length++
      return { ...cell, length }
    })
}

/** The column at which a section begins. */
export function startOf(name: string): number {
  const before = sections.slice(
    0,
    SECTIONS.findIndex((section) => section.name === name),
  )
  return before.reduce((sum, section) => sum + section[0].length, 0)
}
