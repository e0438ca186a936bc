import { describe, expect, test } from 'vitest'
import { noChromium } from '../../../testing/browser.js'
import { usePages } from './browser.js'

/** Draws one busy scene as Sprites and as a batch, and compares the two at each alpha. */
async function compareWithSprites({ preference, gap, ownAnchor, pixelSnap }) {
  const { openRig, createAtlas, compare, pixi, bitecs, tickwise } = fixture
  const rig = await openRig(preference)
  const { loop, renderer, Transform } = rig
  const textures = createAtlas()
  const Look = loop.defineComponent('Look', { frame: 'u8', tint: 'u32', alpha: 'f32', x: 'f32', y: 'f32' })
  const entities = Array.from({ length: 24 }, (_, i) => {
    for (let skipped = 0; skipped < gap + (i % 2); skipped++) bitecs.addEntity(rig.world)
    const eid = rig.spawn({ x: 25 + (i % 6) * 38, y: 30 + Math.floor(i / 6) * 40, rotation: i }, Look)
    Look.frame[eid] = i % 3
    Look.tint[eid] = [0xffffff, 0xff8040, 0x40ff80, 0x8080ff][i % 4]
    Look.alpha[eid] = 1 - (i % 5) / 8
    Look.x[eid] = (i % 4) / 3
    Look.y[eid] = (i % 3) / 2
    return eid
  })
  rig.attach(entities[1], entities[0], { x: 20 })
  renderer.setInterpolation(entities[2], 'extrapolate')
  renderer.setInterpolation(entities[3], 'none')
  tickwise.createCamera(renderer, { x: 128, y: 96, zoom: 0.9, rotation: 0.1, pixelSnap })

  const [spriteLayer, batchLayer] = [renderer.addLayer(), renderer.addLayer()]
  spriteLayer.alpha = batchLayer.alpha = 0.9
  const createSprite = (eid) => {
    const sprite = new pixi.Sprite({
      texture: textures[Look.frame[eid]],
      tint: Look.tint[eid],
      alpha: Look.alpha[eid],
    })
    if (ownAnchor) sprite.anchor.set(Look.x[eid], Look.y[eid])
    return sprite
  }
  renderer.defineView([Look], createSprite, { layer: spriteLayer })
  const anchor = ownAnchor ? { anchorX: Look.x, anchorY: Look.y } : {}
  const { frame, tint, alpha } = Look
  renderer.defineBatch([Look], { textures, frame, tint, alpha, ...anchor, layer: batchLayer })

  rig.tick(() => {
    for (const [i, eid] of entities.entries()) {
      if (i < 2) continue
      Transform.x[eid] += 11.3
      Transform.y[eid] -= 6.1
      // Half of them cross the seam of the angle, and must go the short way.
      Transform.rotation[eid] += 0.8 - (i % 2) * 2 * Math.PI
      Transform.scaleX[eid] = i % 5 === 0 ? -1 : 1.4
    }
    Transform.x[entities[0]] += 9.3
    rig.teleport(entities[7], { x: 200, y: 170 })
  })
  const shootOnly = (layer, at) => {
    spriteLayer.visible = layer === spriteLayer
    batchLayer.visible = layer === batchLayer
    return rig.shoot(at)
  }
  const pictures = [0, 0.5, 0.99].map((at) => [shootOnly(spriteLayer, at), shootOnly(batchLayer, at)])
  renderer.interpolate = false
  pictures.push([shootOnly(spriteLayer, 0.99), shootOnly(batchLayer, 0.99)])
  rig.close()
  return { counts: pictures.map((pair) => compare(...pair)), moved: compare(pictures[0][1], pictures[1][1]) }
}

describe.skipIf(noChromium)('batches', () => {
  const page = usePages('webgl', 'webgpu', 'canvas')

  describe.each(['webgl', 'webgpu'])('under %s', (preference) => {
    test.each([
      { name: 'ids close together', gap: 0, ownAnchor: true, pixelSnap: false },
      { name: "scattered ids, the frames' anchors and snapping", gap: 9, ownAnchor: false, pixelSnap: true },
    ])('a batch and Sprites draw the same picture: $name', async (scene) => {
      const { counts, moved } = await page(preference).evaluate(compareWithSprites, { preference, ...scene })
      for (const { lit, different } of counts) {
        expect(lit).toBeGreaterThan(3000)
        expect(different).toBe(0)
      }
      expect(moved.different).toBeGreaterThan(3000)
    })

    test('it follows growth, teleports and removals between ticks, and uploads only when it must', async () => {
      const seen = await page(preference).evaluate(async (preference) => {
        const { openRig, litBox, pixi, bitecs } = fixture
        const rig = await openRig(preference)
        const batch = rig.renderer.defineBatch([rig.Thing], { textures: [pixi.Texture.WHITE] })
        const boxes = [litBox(rig.shoot(0))]
        const dots = Array.from({ length: 3000 }, (_, i) => rig.spawn({ x: i % 100, y: Math.floor(i / 100) }))
        boxes.push(litBox(rig.shoot(0.1)))
        rig.teleport(dots[0], { x: 200 })
        boxes.push(litBox(rig.shoot(0.2)))
        rig.Transform.x[dots[0]] = 150
        batch.refresh()
        boxes.push(litBox(rig.shoot(0.3)))

        let uploads = 0
        batch.shader.resources.uData.on('update', () => uploads++)
        const uploadsByFrame = [0.5, 1, 1.5, 1.9, 4.2].map((ticks) => {
          uploads = 0
          rig.loop.frame(100 * ticks)
          return uploads
        })
        for (const eid of dots) bitecs.removeEntity(rig.world, eid)
        boxes.push(litBox(rig.shoot(0.5)))
        rig.close()
        return { boxes, uploadsByFrame }
      }, preference)
      expect(seen.boxes).toEqual([null, [0, 0, 100, 30], [0, 0, 201, 30], [0, 0, 151, 30], null])
      expect(seen.uploadsByFrame).toEqual([0, 1, 0, 0, 1])
    })

    test('it follows a restore that changes neither the tick nor the members', async () => {
      const boxes = await page(preference).evaluate(async (preference) => {
        const { openRig, createHistory, litBox, pixi } = fixture
        const rig = await openRig(preference)
        const history = createHistory(rig.loop)
        rig.renderer.defineBatch([rig.Thing], { textures: [pixi.Texture.WHITE] })
        const dot = rig.spawn({ x: 10 })
        const snapshot = history.snapshot()
        rig.teleport(dot, { x: 50 })
        const boxes = [litBox(rig.shoot(0))]
        history.restore(snapshot)
        boxes.push(litBox(rig.shoot(0.5)))
        rig.close()
        return boxes
      }, preference)
      expect(boxes.map(([left]) => left)).toEqual([50, 10])
    })

    test('it is ordered, filtered and culled as any child is, and hides frames that it does not have', async () => {
      const seen = await page(preference).evaluate(async (preference) => {
        const { openRig, litBox, pixi } = fixture
        const rig = await openRig(preference)
        const frame = [0, 0, 7]
        rig.spawn({ x: 100, y: 50, scaleX: 40, scaleY: 20 })
        rig.spawn({ x: 10, y: 10, scaleX: 40, scaleY: 20 })
        const batch = rig.renderer.defineBatch([rig.Thing], { textures: [pixi.Texture.WHITE], frame })
        batch.filters = [new pixi.AlphaFilter({ alpha: 0.5 })]
        batch.cullable = true
        const cover = new pixi.Sprite({ texture: pixi.Texture.WHITE, tint: 0, x: 120, width: 99, height: 99 })
        rig.renderer.root.addChild(cover)
        rig.drawAt(0)
        pixi.Culler.shared.cull(rig.app.stage, new pixi.Rectangle(90, 40, 30, 30))
        const box = litBox(rig.shoot(0), (red) => red > 120 && red < 135)
        rig.close()
        return box
      }, preference)
      expect(seen).toEqual([100, 50, 120, 70])
    })

    test('it survives the loss of its context, without a tick', async () => {
      const seen = await page(preference).evaluate(async (preference) => {
        const { openRig, createAtlas, compare } = fixture
        const rig = await openRig(preference)
        const { renderer } = rig.app
        rig.renderer.defineBatch([rig.Thing], { textures: createAtlas() })
        const eid = rig.spawn({ x: 50, y: 50 })
        rig.tick(() => (rig.Transform.x[eid] = 90))
        const before = rig.shoot(0.5)
        const restored = new Promise((contextChange) => renderer.runners.contextChange.add({ contextChange }))
        if (preference === 'webgpu') renderer.gpu.device.destroy()
        else renderer.context.forceContextLoss()
        await restored
        const counts = compare(before, rig.shoot(0.5))
        rig.close()
        return counts
      }, preference)
      expect(seen.lit).toBeGreaterThan(200)
      expect(seen.different).toBe(0)
    })
  })

  test('making and disposing of renderers leaves no GPU object or listener behind', async () => {
    const [first, last] = await page().evaluate(async () => {
      const { openRig, createAtlas, tickwise } = fixture
      const rig = await openRig('webgl')
      const { gl } = rig.app.renderer
      const textures = createAtlas()
      const live = new Set()
      for (const kind of ['Buffer', 'Texture', 'VertexArray']) {
        const [create, remove] = ['create', 'delete'].map((verb) => gl[verb + kind].bind(gl))
        gl[`create${kind}`] = () => [...live.add(create())].at(-1)
        gl[`delete${kind}`] = (object) => {
          live.delete(object)
          remove(object)
        }
      }
      rig.renderer.dispose()
      const counts = Array.from({ length: 4 }, () => {
        const renderer = tickwise.createRenderer(rig.loop, rig.app)
        renderer.defineBatch([rig.Thing], { textures })
        rig.tick()
        for (let i = 0; i < 300; i++) rig.spawn()
        rig.tick()
        renderer.dispose()
        return [live.size, textures[0].source.listenerCount('change'), textures[0].destroyed]
      })
      rig.close()
      return [counts[0], counts[3]]
    })
    expect(last).toEqual(first)
    expect(last[2]).toBe(false)
  })

  test('the canvas renderer refuses a batch, and says what to do', async () => {
    const attempt = page('canvas').evaluate(async () => {
      const rig = await fixture.openRig('canvas')
      try {
        rig.renderer.defineBatch([rig.Thing], { textures: [fixture.pixi.Texture.WHITE] })
      } finally {
        rig.close()
      }
    })
    await expect(attempt).rejects.toThrow(/needs WebGL2 or WebGPU.*canvas renderer.*defineView/)
  })
})

describe.skipIf(noChromium)('a batch under rollback', () => {
  const page = usePages('webgl')

  test('glides to a correction between ticks', async () => {
    const lefts = await page().evaluate(async () => {
      const { openRig, litBox, pixi, tickwise } = fixture
      const rig = await openRig('webgl')
      const eid = rig.spawn({ x: 100, y: 50 })
      rig.Transform.scaleX[eid] = rig.Transform.scaleY[eid] = 8
      rig.renderer.defineBatch([rig.Thing], { textures: [pixi.Texture.WHITE] })
      const callbacks = []
      const session = { onRollback: (...pair) => callbacks.push(...pair) && (() => {}) }
      tickwise.easeCorrections(rig.renderer, session, { halfLife: 0.025 })
      rig.tick()
      const [before, after] = callbacks
      before()
      rig.teleport(eid, { x: 20 })
      after()
      const lefts = [0, 0.25, 0.5].map((alpha) => litBox(rig.shoot(alpha))[0])
      rig.close()
      return lefts
    })
    expect(lefts).toEqual([100, 60, 40])
  })
})
