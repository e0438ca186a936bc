// Follows docs/tutorial.md in an empty folder, with its own commands and files, and checks what each step promises.
// The steps build on each other, so run the file whole.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import { createServer } from 'vite'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { readManifest, root } from '../../scripts/workspace.js'
import { launchChromium, noChromium } from '../browser.js'
import { createScratch, run } from '../outside.js'
import { serve } from '../serve.js'
import { type Game, openGame } from './tutorial-player.js'
import { type Step, steps } from './tutorial-steps.js'

const INSTALL_TIMEOUT = 300_000
const [setUp, paddleStep, ballStep, brickStep, rulesStep, rewindStep, botStep, shipStep] = steps

describe.skipIf(noChromium)('the tutorial', { timeout: 120_000 }, () => {
  let scratch: ReturnType<typeof createScratch>
  let project: string
  let browser: Browser

  /** Returns what the step's last command printed. */
  async function follow(step: Step, commands = step.commands) {
    step.writeFiles(project)
    let output = ''
    for (const command of commands) {
      output = await run(project, command.replace('npm install', '$& --prefer-offline --no-audit --no-fund'))
    }
    return output
  }

  async function playAt(url: string, play: (game: Game) => Promise<void>) {
    const game = await openGame(browser, url)
    try {
      await play(game)
      expect(game.problems).toEqual([])
    } finally {
      await game.page.close()
    }
  }

  /** Each step has a dev server of its own, which cannot serve the last step's files from its cache. */
  async function followAndPlay(step: Step, play: (game: Game) => Promise<void>) {
    await follow(step)
    const server = await createServer({
      root: project,
      logLevel: 'error',
      // Vite ignores an import until a step uses it. Found late, it would reload the page in the middle of play.
      optimizeDeps: { force: true },
      server: { host: '127.0.0.1', port: 0 },
    })
    try {
      await server.listen()
      await playAt(server.resolvedUrls.local[0], play)
    } finally {
      await server.close()
    }
  }

  async function serveBall({ page, until }: Game) {
    await page.keyboard.press('Space')
    return until(({ ball }) => ball)
  }

  function missBall({ until, pointAt }: Game) {
    return until(
      ({ ball }) => !ball,
      ({ ball }) => pointAt(ball.x < 400 ? 780 : 20),
    )
  }

  beforeAll(async () => {
    scratch = createScratch()
    const [pack, changeFolder, ...commands] = setUp.commands
    const [, script, tarballs] = pack.match(/^npm run (\w+) -- \.\.\/(.+)$/)
    project = join(scratch.path, changeFolder.replace('cd ../', ''))
    // The script begins by installing and building, which would change files under the other tests.
    const lastOfScript = readManifest(root).scripts[script].split(' && ').at(-1)
    await run(root, `${lastOfScript} "${join(scratch.path, tarballs)}"`)
    await follow(setUp, commands)
    browser = await launchChromium()
  }, INSTALL_TIMEOUT)

  afterAll(async () => {
    await browser?.close()
    scratch.remove()
  })

  test('the paddle follows the keys and the pointer, and stays in the court', () =>
    followAndPlay(paddleStep, async ({ page, frame, until, pointAt }) => {
      expect((await frame()).paddle.x).toBeCloseTo(400, 0)
      await pointAt(250)
      await until(({ paddle }) => Math.abs(paddle.x - 250) < 1)
      await page.keyboard.down('ArrowRight')
      await until(({ paddle }) => paddle.x > 720)
      expect((await frame()).paddle.x).toBeCloseTo(724, 0)
      await page.keyboard.up('ArrowRight')
      await page.keyboard.down('ArrowLeft')
      await until(({ paddle }) => paddle.x < 600)
    }))

  test('the ball bounces off the walls and the paddle, and can be served again after a miss', () =>
    followAndPlay(ballStep, async (game) => {
      expect((await game.frame()).ball).toBeUndefined()
      await serveBall(game)
      const chase = ({ ball }) => game.pointAt(ball.x - 30)
      await game.until(({ ball }) => ball.y < 100, chase)
      await game.until(({ ball }) => ball.y > 400, chase)
      await game.until(({ ball }) => ball.y < 400, chase)
      await missBall(game)
      await game.page.mouse.down()
      await game.until(({ ball }) => ball)
    }))

  test('a brick breaks, and turns the ball back', () =>
    followAndPlay(brickStep, async (game) => {
      expect((await serveBall(game)).bricks).toBe(50)
      await game.until(({ bricks }) => bricks < 50)
      expect((await game.until(({ ball }) => ball.y > 350)).bricks).toBe(49)
    }))

  test('the HUD shows the score and the lives', () =>
    followAndPlay(rulesStep, async ({ frame }) => {
      expect(await frame()).toMatchObject({
        score: 'Score 0',
        lives: '♥♥♥',
        message: expect.stringContaining('to serve'),
      })
    }))

  test('holding R gives back a life, a brick and its points, and the game goes on from there', () =>
    followAndPlay(rewindStep, async (game) => {
      await serveBall(game)
      expect(await missBall(game)).toMatchObject({ lives: '♥♥', bricks: 49, score: 'Score 10' })
      await game.page.keyboard.down('KeyR')
      await game.until(({ ball, lives }) => ball && lives === '♥♥♥')
      await game.page.keyboard.up('KeyR')
      await game.until(({ lives }) => lives === '♥♥')

      await serveBall(game)
      await game.until(({ bricks }) => bricks < 49)
      await game.page.keyboard.down('KeyR')
      expect((await game.until(({ bricks }) => bricks === 49)).score).toBe('Score 10')
    }))

  test('the bot wins in Node, as the page says', async () => {
    const output = (await follow(botStep)).replace(/\p{Cc}\[\d+m/gu, '').trim()
    expect(output).toContain("phase: 'won'")
    expect(botStep.text).toContain(`**You should see** \`${output}\``)
  })

  test('the production build plays to game over, and restarts', async () => {
    await follow(shipStep)
    const site = await serve((path) => readFileSync(join(project, 'dist', path)))
    await playAt(site.url, async (game) => {
      const fresh = { bricks: 50, ball: undefined, score: 'Score 0', lives: '♥♥♥' }
      expect(await game.frame()).toMatchObject(fresh)
      expect((await serveBall(game)).message).toBe('')
      expect(await game.until(({ bricks }) => bricks < 50)).toMatchObject({ bricks: 49, score: 'Score 10' })
      expect((await missBall(game)).lives).toBe('♥♥')
      for (const lives of ['♥', '']) {
        await serveBall(game)
        expect((await missBall(game)).lives).toBe(lives)
      }
      expect((await game.frame()).message).toContain('Game over')

      await game.page.keyboard.press('Space')
      expect(await game.until(({ lives }) => lives)).toMatchObject(fresh)
      await serveBall(game)
      expect(await game.until(({ bricks }) => bricks < 50)).toMatchObject({ bricks: 49, score: 'Score 10' })
    }).finally(site.close)
  })
})
