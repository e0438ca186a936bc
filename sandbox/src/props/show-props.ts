import type { Physics } from '@tickwise/physics-systems'
import type { Renderer } from '@tickwise/render-pixi'
import { type EntityId, Not } from 'bitecs'
import { CanvasSource, Graphics, GraphicsContext, Rectangle, Texture } from 'pixi.js'
import type { Figure } from './figures.js'
import { isSmall, propsOf, SMALL } from './props.js'

// Figures are drawn in greys, and tinted.
const EDGE = '#ffffff'
const FILL = '#8c8c8c'
/** Bright with a dark edge, which keeps the bodies of a pile apart. */
const SMALL_FILL = '#ffffff'
const SMALL_EDGE = '#606060'
const SPOKE = '#b0b0b0'
const SENSOR_ALPHA = 0.3

/** Pixels of the atlas for each unit, and the side of a cell, with a margin that keeps mipmaps from bleeding. */
const DENSITY = 4
const CELL = 2 * (SMALL + 4) * DENSITY
const COLUMNS = 8

function draw({ outline, style }: Figure): GraphicsContext {
  const context = new GraphicsContext().poly(outline, style !== 'line')
  if (style === 'line') return context.stroke({ color: EDGE, width: 4, join: 'round', cap: 'round' })
  context.fill(FILL).stroke({ color: EDGE, width: 2, join: 'round' })
  if (style === 'ball') context.moveTo(0, 0).lineTo(outline[0].x, 0).stroke({ color: EDGE, width: 2 })
  return context
}

function paint(pen: CanvasRenderingContext2D, { outline, style }: Figure): void {
  const path = new Path2D()
  for (const { x, y } of outline) path.lineTo(x, y)
  path.closePath()
  pen.save()
  pen.clip(path)
  pen.fill(path)
  pen.lineWidth = 2
  pen.stroke(path)
  pen.fillStyle = SPOKE
  if (style === 'ball') pen.fillRect(0, -0.6, SMALL, 1.2)
  pen.restore()
}

/** A frame for each figure of the catalogue. The large ones, which no batch draws, get a cell that is not theirs. */
function createAtlas(catalogue: Figure[]): Texture[] {
  const small = catalogue.filter(isSmall)
  const canvas = document.createElement('canvas')
  canvas.width = COLUMNS * CELL
  canvas.height = Math.ceil(small.length / COLUMNS) * CELL
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  pen.fillStyle = SMALL_FILL
  pen.strokeStyle = SMALL_EDGE
  const source = new CanvasSource({ resource: canvas, resolution: DENSITY, autoGenerateMipmaps: true })

  return catalogue.map((figure) => {
    const cell = small.indexOf(figure)
    if (cell < 0) return new Texture({ source, frame: new Rectangle(0, 0, 1, 1) })
    const x = ((cell % COLUMNS) + 0.5) * CELL
    const y = (Math.floor(cell / COLUMNS) + 0.5) * CELL
    pen.setTransform(DENSITY, 0, 0, DENSITY, x, y)
    paint(pen, figure)
    // Tight, since a crowd's cost on the GPU is the pixels that it covers.
    const reach = (axis: 'x' | 'y') => 1 + Math.max(...figure.outline.map((point) => Math.abs(point[axis])))
    const frame = new Rectangle(x / DENSITY, y / DENSITY).pad(reach('x'), reach('y'))
    return new Texture({ source, frame })
  })
}

/** Draws a world's props: the large ones as vector views, and the small ones in one batch. */
export function showProps(renderer: Renderer, physics: Physics): void {
  const { loop } = renderer
  const { Prop, Small, catalogue } = propsOf(loop.world)
  const layer = renderer.addLayer()
  const contexts = catalogue.map(draw)
  const textures = catalogue.some(isSmall) ? createAtlas(catalogue) : []

  function createView(eid: EntityId) {
    const { sensor } = physics.getCollider(eid, physics.getBody(eid).colliders[0])
    return new Graphics({ context: contexts[Prop.figure[eid]], alpha: sensor ? SENSOR_ALPHA : 1 })
  }
  renderer.defineView([Prop, Not(Small), physics.Body], createView, {
    layer,
    update(view, eid) {
      view.tint = Prop.tint[eid] & 0xffffff
    },
  })
  if (textures.length > 0) {
    const { figure: frame, tint } = Prop
    renderer.defineBatch([Prop, Small], {
      textures,
      frame,
      tint,
      anchorX: 0.5,
      anchorY: 0.5,
      layer: renderer.addLayer(),
    })
  }

  loop.onDispose(() => {
    // The views go first, since they still use what follows.
    renderer.dispose()
    for (const context of contexts) context.destroy()
    textures[0]?.source.destroy()
  })
}
