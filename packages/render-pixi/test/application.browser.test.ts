import { describe, expect, test } from 'vitest'
import { noChromium } from '../../../testing/browser.js'
import { usePages } from './browser.js'

describe.skipIf(noChromium)('in a real Application', () => {
  const page = usePages('webgl', 'webgpu', 'canvas')

  test.each(['webgl', 'webgpu', 'canvas'])(
    '%s draws a sprite at the blended position',
    async (preference) => {
      const boxes = await page(preference).evaluate(async (preference) => {
        const { openRig, litBox, pixi } = fixture
        const rig = await openRig(preference)
        const texture = pixi.Texture.WHITE
        rig.renderer.defineView([rig.Thing], () => new pixi.Sprite({ texture, width: 10, height: 10 }))
        const eid = rig.spawn({ x: 20, y: 30 })
        rig.tick(() => (rig.Transform.x[eid] = 120))
        const boxes = [0, 0.25, 0.5].map((alpha) => litBox(rig.shoot(alpha)))
        rig.close()
        return boxes
      }, preference)
      expect(boxes).toEqual([20, 45, 70].map((left) => [left, 30, left + 10, 40]))
    },
  )

  test.each([
    { driver: 'loop', appOptions: { autoStart: true } },
    { driver: 'loop', appOptions: { autoStart: false } },
    { driver: 'loop', appOptions: { autoStart: true, sharedTicker: true } },
    { driver: 'both', appOptions: { autoStart: false } },
    { driver: 'ticker', appOptions: { autoStart: true } },
    { driver: 'tickerDriver', appOptions: { autoStart: true } },
  ])('one render a frame, and tickers keep working: $driver, $appOptions', async (setup) => {
    const seen = await page().evaluate(async ({ driver, appOptions }) => {
      const { openRig, createAtlas, pixi } = fixture
      const { app, loop, renderer, spawn, close } = await openRig('webgl', appOptions)
      const counts = { frames: 0, renders: 0, listener: 0, animation: 0 }
      const listener = () => counts.listener++
      const drive = (ticker) => loop.frame(ticker.lastTime + ticker.elapsedMS)
      const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
      app.renderer.runners.prerender.add({ prerender: () => counts.renders++ })
      app.ticker.add(listener)
      loop.addSystem('render', () => counts.frames++)
      const sprite = renderer.addView(
        spawn(),
        new pixi.AnimatedSprite({ textures: createAtlas(), autoPlay: true }),
      )
      sprite.onFrameChange = () => counts.animation++
      if (driver === 'ticker') app.ticker.add(drive)
      else loop.start(driver === 'tickerDriver' ? fixture.tickerDriver(app.ticker) : undefined)
      if (driver === 'both') app.start()

      for (let i = 0; i < 3; i++) await nextFrame()
      for (const key in counts) counts[key] = 0
      while (counts.frames < 10) await nextFrame()
      const running = { ...counts }

      app.ticker.remove(drive).remove(listener)
      renderer.dispose()
      counts.renders = 0
      for (let i = 0; i < 3; i++) await nextFrame()
      close()
      return { running, rendersAlone: counts.renders > 0 }
    }, setup)
    const { frames, renders, listener, animation } = seen.running
    expect([renders, listener]).toEqual([frames, frames])
    expect(animation).toBeGreaterThan(0)
    expect(seen.rendersAlone).toBe(setup.appOptions.autoStart || setup.driver === 'both')
  })

  test('the app can be destroyed before the loop', async () => {
    const destroyed = await page().evaluate(async () => {
      const { openRig, pixi, tickwise } = fixture
      const { app, loop, renderer, Thing, Transform, spawn, tick } = await openRig('webgl')
      const eid = spawn()
      renderer.defineView([Thing], () => new pixi.Sprite(pixi.Texture.WHITE))
      const batch = renderer.defineBatch([Thing], { textures: [pixi.Texture.WHITE] })
      tickwise.createCamera(renderer).follow(eid)
      tick()
      app.destroy({ removeView: true }, { children: true })
      tick(() => (Transform.x[eid] = 5))
      loop.dispose()
      return [batch.destroyed, pixi.Texture.WHITE.destroyed]
    })
    expect(destroyed).toEqual([true, false])
  })

  test('the camera stays centred through a resize and a new pixel ratio, and finds the pointer', async () => {
    await page().evaluate(async () => {
      const { openRig, pixi, tickwise } = fixture
      globalThis.rig = await openRig('webgl', { autoDensity: true, resolution: devicePixelRatio })
      globalThis.camera = tickwise.createCamera(rig.renderer, { zoom: 2, pixelSnap: true })
      const eid = rig.spawn({ x: 1000.3, y: 500 })
      rig.renderer.addView(eid, new pixi.Sprite({ texture: pixi.Texture.WHITE, width: 5, height: 5 }))
      camera.follow(eid)
      rig.app.renderer.resize(200, 100)
    })
    const shoot = () => page().evaluate(() => fixture.litBox(rig.shoot(0)))
    expect(await shoot()).toEqual([100, 50, 110, 60])
    const session = await page().context().newCDPSession(page())
    await session.send('Emulation.setDeviceMetricsOverride', {
      width: 800,
      height: 600,
      deviceScaleFactor: 2,
      mobile: false,
    })
    expect(await shoot()).toEqual([200, 100, 220, 120])

    await page().evaluate(() => {
      rig.app.canvas.style.cssText = 'position: fixed; left: 30px; top: 40px; width: 400px; height: 200px'
      rig.app.canvas.onpointerdown = (event) => (globalThis.clicked = camera.pointerToWorld(event))
    })
    await page().mouse.click(30 + 200 + 40, 40 + 100 - 20)
    expect(await page().evaluate(() => clicked)).toEqual({ x: 1010.25, y: 495 })
    await page().evaluate(() => rig.close())
    await session.send('Emulation.clearDeviceMetricsOverride')
  })
})
