// Plays the tutorial's page as a person does, by keys, pointer and eye, but on a clock that moves only when told to.
import type { Browser } from 'playwright-core'

/** The tutorial's colours. */
const COLOURS = {
  paddle: 0x8be9fd,
  ball: 0xffffff,
  bricks: [0xff6b81, 0xffa45c, 0xffe066, 0x6ee7a0, 0xa78bfa],
}

/** Long, so that there are few to draw, but within the 250 ms that the loop catches up on. */
const FRAME_MS = 200

type Point = { x: number; y: number }

export interface Sight {
  paddle?: Point
  ball?: Point
  bricks: number
  score: string
  lives: string
  message: string
}

/** Runs in the page, before its scripts. Events are stamped by the same clock as frames, since input goes by both. */
function installClock() {
  let now = 0
  let lastId = 0
  const waiting = new Map<number, FrameRequestCallback>()
  performance.now = () => now
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now })
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback)
    return lastId
  }
  window.cancelAnimationFrame = (id) => waiting.delete(id)
  window.runFrame = (milliseconds: number) => {
    now += milliseconds
    const due = [...waiting.values()]
    waiting.clear()
    for (const callback of due) callback(now)
  }
}

/** Runs in the page. WebGL keeps a picture only until the task ends, so this both draws and looks. */
function drawAndLook({ milliseconds, colours }): Sight {
  window.runFrame(milliseconds)
  const canvas = document.querySelector('canvas')
  const { clientWidth: width, clientHeight: height } = canvas
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
  context.imageSmoothingEnabled = false
  context.drawImage(canvas, 0, 0, width, height)
  const pixels = new DataView(context.getImageData(0, 0, width, height).data.buffer)
  const colourAt = (x: number, y: number) => pixels.getUint32((y * width + x) * 4) >>> 8

  function centreOf(colour: number) {
    let [sumX, sumY, count] = [0, 0, 0]
    for (let y = 0; y < height; y += 2) {
      for (let x = 0; x < width; x += 2) {
        if (colourAt(x, y) !== colour) continue
        sumX += x + 1
        sumY += y + 1
        count++
      }
    }
    return count > 0 ? { x: sumX / count, y: sumY / count } : undefined
  }

  let bricks = 0
  for (const [row, colour] of colours.bricks.entries()) {
    for (let column = 0; column < 10; column++)
      if (colourAt(67 + column * 74, 100 + row * 30) === colour) bricks++
  }
  const [score, lives, message] = ['score', 'lives', 'message'].map(
    (id) => document.getElementById(id).textContent,
  )
  return { paddle: centreOf(colours.paddle), ball: centreOf(colours.ball), bricks, score, lives, message }
}

export async function openGame(browser: Browser, url: string) {
  // A quarter of the pixels, for the software rasteriser's sake.
  const page = await browser.newPage({ viewport: { width: 840, height: 620 }, deviceScaleFactor: 0.5 })
  const problems: string[] = []
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (message) => {
    if (message.type() === 'error' || message.text().startsWith('Tickwise')) problems.push(message.text())
  })
  await page.addInitScript(installClock)
  await page.goto(url)
  const canvas = await page.waitForSelector('canvas').catch((error) => {
    throw new Error(`The page shows no canvas: ${problems.join('\n')}`, { cause: error })
  })
  const court = await canvas.boundingBox()

  const frame = () => page.evaluate(drawAndLook, { milliseconds: FRAME_MS, colours: COLOURS })
  await frame()

  return {
    page,
    /** Errors, and Tickwise's warnings, so far. */
    problems,
    frame,
    pointAt: (x: number) => page.mouse.move(court.x + x, court.y + 500),
    /** Runs frames until one shows what is wanted, and fails if ten seconds of the game do not. */
    async until(isWanted: (sight: Sight) => unknown, eachFrame?: (sight: Sight) => Promise<unknown>) {
      let sight: Sight
      for (let count = 0; count < 50; count++) {
        sight = await frame()
        if (isWanted(sight)) return sight
        await eachFrame?.(sight)
      }
      throw new Error(`Never saw ${isWanted}, but ${JSON.stringify({ ...sight, problems })}`)
    },
  }
}

export type Game = Awaited<ReturnType<typeof openGame>>
