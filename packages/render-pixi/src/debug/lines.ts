import { Mesh, MeshGeometry, Texture } from 'pixi.js'

/** Lines of one colour, one device pixel wide at any zoom. A Graphics would tessellate them anew in each frame. */
export class Lines extends Mesh<MeshGeometry> {
  #count = 0

  constructor(label: string, tint: number, alpha = 1) {
    super({ label, tint, alpha, texture: Texture.WHITE, geometry: createGeometry(new Float32Array(4 * 16)) })
  }

  add(x1: number, y1: number, x2: number, y2: number): void {
    const at = 4 * this.#count++
    if (at === this.geometry.positions.length) {
      const outgrown = this.geometry
      const positions = new Float32Array(2 * at)
      positions.set(outgrown.positions)
      this.geometry = createGeometry(positions)
      outgrown.destroy(true)
    }
    const { positions } = this.geometry
    positions[at] = x1
    positions[at + 1] = y1
    positions[at + 2] = x2
    positions[at + 3] = y2
  }

  /** Shows the lines added since the last call. */
  flush(): void {
    this.visible = this.#count > 0
    this.geometry.indexCount = 2 * this.#count
    if (this.visible)
      this.geometry.getBuffer('aPosition').update(4 * this.#count * Float32Array.BYTES_PER_ELEMENT)
    this.#count = 0
  }

  override destroy(): void {
    if (this.destroyed) return
    const { geometry } = this
    super.destroy()
    geometry.destroy(true)
  }
}

function createGeometry(positions: Float32Array): MeshGeometry {
  const indices = Uint32Array.from({ length: positions.length / 2 }, (_, i) => i)
  const geometry = new MeshGeometry({ positions, indices, topology: 'line-list' })
  geometry.batchMode = 'no-batch'
  return geometry
}
