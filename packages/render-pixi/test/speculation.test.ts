import { createHistory } from '@tickwise/loop/history'
import { createCamera } from '@tickwise/render-pixi'
import { removeEntity } from 'bitecs'
import { Container } from 'pixi.js'
import { expect, test } from 'vitest'
import { createRig } from './rig.js'

test('views and the camera show the same with a speculation before each frame as without', () => {
  function film(speculates) {
    const { world, loop, renderer, Thing, Transform, spawn, teleport } = createRig()
    const history = createHistory(loop)
    const camera = createCamera(renderer, { damping: 0.3 })
    let made = 0
    const { viewOf } = renderer.defineView([Thing], () => new Container({ label: `${made++}` }))
    const hero = spawn()
    camera.follow(hero)
    loop.addSystem('fixed', () => (Transform.x[hero] += 10))
    function meddle() {
      loop.step(4)
      teleport(hero, { x: 900 })
      renderer.setInterpolation(hero, 'none')
      camera.follow(spawn({ y: 500 }))
      camera.snap()
      camera.shake(50)
      removeEntity(world, hero)
      loop.step()
    }
    loop.addSystem('input', () => speculates && history.speculate(meddle))
    return Array.from({ length: 30 }, (_, frame) => {
      loop.frame(frame * 30)
      return [viewOf(hero).label, viewOf(hero).x, viewOf(hero).getGlobalPosition().x, camera.y, made]
    })
  }
  expect(film(true)).toEqual(film(false))
})

test('a view that a speculated tick adds is never shown, and leaves room for the real one', () => {
  const { loop, renderer, spawn } = createRig()
  const views = []
  loop.addSystem('fixed', () => {
    const eid = spawn()
    views.push(renderer.addView(eid, new Container()))
    renderer.viewOf(eid).alpha = 0.5
  })
  createHistory(loop).speculate(loop.step)
  expect(renderer.root.children).toEqual([])
  loop.frame(100)
  expect(views.map(({ destroyed }) => destroyed)).toEqual([true, false])
  expect(renderer.root.children).toEqual([views[1]])
})
