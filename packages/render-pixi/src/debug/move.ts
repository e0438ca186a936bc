import type { Pose } from '@tickwise/physics-systems/transform'
import type { Lines } from './lines.js'

/** The rigid motion that takes a body from one pose to another. Colliders take no notice of scale. */
export class Move {
  #cos = 1
  #sin = 0
  #x = 0
  #y = 0

  get isNone(): boolean {
    return this.#sin === 0 && this.#x === 0 && this.#y === 0
  }

  between(from: Pose, to: Pose): void {
    this.#cos = Math.cos(to.rotation - from.rotation)
    this.#sin = Math.sin(to.rotation - from.rotation)
    this.#x = to.x - (this.#cos * from.x - this.#sin * from.y)
    this.#y = to.y - (this.#sin * from.x + this.#cos * from.y)
  }

  /** Adds the line whose `x1, y1, x2, y2` start at `at`, moved. */
  addLine(target: Lines, lines: Float32Array, at: number): void {
    const cos = this.#cos
    const sin = this.#sin
    target.add(
      this.#x + cos * lines[at] - sin * lines[at + 1],
      this.#y + sin * lines[at] + cos * lines[at + 1],
      this.#x + cos * lines[at + 2] - sin * lines[at + 3],
      this.#y + sin * lines[at + 2] + cos * lines[at + 3],
    )
  }
}
