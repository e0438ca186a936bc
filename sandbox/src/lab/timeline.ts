import { byId, listen, setText } from '../shell/page.js'
import type { Run } from './run.js'
import { recordTape, type Tape } from './tape.js'

/** Makes the pause and step buttons and the timeline work on a run. Returns a function that gives the tape in use. */
export function addTimeline(run: Run, firstTape: Tape): () => Tape {
  const { loop } = run.simulation
  const slider = byId<HTMLInputElement>('timeline')
  const [pause, readout] = [byId('pause'), byId('tick')]
  let tape = firstTape
  /** The tick that the slider asks for, until the tape has got there. */
  let wanted: number | undefined

  /** Where a replay ends, the player takes over, and is recorded. */
  function recordPastReplay() {
    if (tape.isReplay && loop.tick >= tape.end) tape = recordTape(run)
  }

  listen(loop, pause, 'click', () => {
    wanted = undefined
    if (loop.paused) loop.resume()
    else loop.pause()
  })
  listen(loop, byId('step'), 'click', () => {
    wanted = undefined
    loop.pause()
    recordPastReplay()
    loop.step()
  })
  listen(loop, slider, 'input', () => {
    loop.pause()
    wanted = slider.valueAsNumber
  })

  /** Where the slider was left, which may be between two snapshots. It stays there, so that arrow keys get on. */
  let restingAt: number | undefined
  loop.addSystem('input', function scrub() {
    if (!loop.paused) recordPastReplay()
    if (wanted === undefined || !tape.seek(wanted)) return
    wanted = undefined
    restingAt = loop.tick
  })

  loop.addSystem('render', function showTimeline() {
    slider.min = String(tape.start)
    slider.max = String(tape.end)
    if (loop.tick !== restingAt) restingAt = undefined
    if (wanted === undefined && restingAt === undefined) slider.valueAsNumber = loop.tick
    pause.ariaPressed = String(loop.paused)
    setText(readout, `${tape.isReplay ? 'replay' : 'tick'} ${loop.tick}`)
  })
  return () => tape
}
