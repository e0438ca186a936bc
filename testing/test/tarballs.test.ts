import { execFileSync, execSync } from 'node:child_process'
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import manifest from '../../package.json'

const root = fileURLToPath(new URL('../..', import.meta.url))
const [pnpm] = manifest.scripts.setup.match(/npx -y pnpm@\S+/)
const project = mkdtempSync(join(tmpdir(), 'tickwise-'))

const GAME = `
import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, createPhysics } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { createRenderer } from '@tickwise/render-pixi'
import { addEntity, createWorld } from 'bitecs'
import { Container, Rectangle } from 'pixi.js'

const world = createWorld()
const loop = createLoop(world, { hz: 50, smoothing: false })
const physics = createPhysics(loop, { gravity: { x: 0, y: 0 } })
const crate = addEntity(world)
physics.addBody(crate, { shape: box(32, 32), velocity: { x: 500 } })
const renderer = createRenderer(loop, { stage: new Container(), screen: new Rectangle(0, 0, 800, 600) })
renderer.defineView([physics.Body], () => new Container())
const history = createHistory(loop)
const start = history.snapshot()
loop.frame(0)
loop.frame(50)
const drawn = renderer.viewOf(crate)?.x
const simulated = transformsOf(world).Transform.x[crate]
history.restore(start)
console.log(JSON.stringify({ drawn, simulated, restored: physics.Transform.x[crate] }))
`

// It packs what the last build left in each dist/.
beforeAll(() => {
  for (const name of ['loop', 'physics-systems', 'render-pixi']) {
    const target = join(project, 'node_modules/@tickwise', name)
    mkdirSync(target, { recursive: true })
    execSync(`${pnpm} pack --pack-destination "${target}"`, {
      cwd: join(root, 'packages', name),
      stdio: 'pipe',
    })
    execFileSync('tar', ['-xzf', readdirSync(target)[0], '--strip-components=1'], { cwd: target })
  }
  for (const peer of ['bitecs', 'pixi.js']) {
    symlinkSync(
      realpathSync(join(root, 'node_modules', peer)),
      join(project, 'node_modules', peer),
      'junction',
    )
  }
  writeFileSync(join(project, 'game.mjs'), GAME)
  writeFileSync(join(project, 'game.mts'), GAME)
}, 180_000)

afterAll(() => rmSync(project, { recursive: true, force: true }))

test('a game runs from the packed tarballs, outside the checkout', () => {
  const result = JSON.parse(execFileSync(process.execPath, ['game.mjs'], { cwd: project, encoding: 'utf8' }))
  // 50 ms is two and a half ticks of 10 units each, and the picture is a tick behind.
  expect(result.simulated).toBeCloseTo(20, 3)
  expect(result.drawn).toBeCloseTo(15, 3)
  expect(result.restored).toBe(0)
})

test.each([
  ['nodenext', 'nodenext'],
  ['bundler', 'preserve'],
])('their types resolve under %s', (resolution, module) => {
  const flags = [
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    module,
    '--moduleResolution',
    resolution,
  ]
  const compile = () =>
    execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), ...flags, 'game.mts'], {
      cwd: project,
    })
  expect(compile).not.toThrow()
})
