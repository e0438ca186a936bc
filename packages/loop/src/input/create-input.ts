import type { World } from 'bitecs'
import { checkFunction, checkInteger, checkOptions, fail } from '../checks.js'
import { checkLoop } from '../internals.js'
import { NONE } from '../lists.js'
import type { Loop } from '../loop.js'
import { RENDER_STAGES } from '../schedule/stages.js'
import { copyPlain } from '../state/copy-plain.js'
import type { PlainData } from '../state/plain-data.js'
import { copyCommand } from './commands.js'
import { type Actions, checkValue, Layout, quantize } from './frame.js'
import type { Input, InputOptions, InputSource } from './input.js'
import { SpeculativeInput } from './speculative-input.js'
import { inputState } from './state.js'
import { TickInput } from './tick-input.js'
import { replaySources, WaitingInput } from './waiting-input.js'

/**
 * Makes a loop's input. Its systems are `stampInput`, last in `input`; `readInput`, early in `preFixed`; and `takeEdges`,
 * early in `input` and in `preRender`.
 */
export function createInput<const A extends Actions = Record<never, never>, Command = PlainData>(
  loop: Loop,
  options: InputOptions<A> = {},
): Input<A, Command> {
  const internals = checkLoop('createInput', loop)
  if (internals.input) fail('createInput: this loop has an input already. Give that one all the actions')
  checkOptions('createInput', options, ['actions', 'players', 'maxCommands'])
  const { actions = {} as A, players = 1, maxCommands = 256 } = options
  checkInteger('createInput: players', players, 1, 64)
  const layout = new Layout(actions, checkInteger('createInput: maxCommands', maxCommands, 0, 65535))
  const current = new TickInput<Command>(layout, players)
  const waiting = new WaitingInput<Command>(layout, players)
  const { frames } = current
  const locals = waiting.players
  /** The devices behind `input.set`. */
  const ownDevices = locals.map((local) => local.connect())
  for (const name in actions) {
    if (actions[name] === 'presence') for (const device of ownDevices) device.set(name, true)
  }
  /** What was given to `useSource`, the latest first. Only that one is asked. */
  let sources: InputSource<Command>[] = []

  const sourcesInUse = (): readonly InputSource<Command>[] => speculative.current?.sources ?? sources
  // What a tick foresees must follow from the state alone, and a source's frames cannot be known without taking them.
  const mayPreview = () => !loop.inTick && sourcesInUse().length === 0
  const speculative = new SpeculativeInput(layout, current, locals, mayPreview)

  const checked = (player = 0) => checkInteger('a player', player, 0, players - 1)

  function sample(player?: number) {
    return locals[checked(player)].sample(loop)
  }

  function setSources(list: InputSource<Command>[]) {
    sources = list
    waiting.outlastsRestores = list.length > 0
    waiting.outlastsPauses = list.length > 0 && !replaySources.has(list[0])
  }

  function readInput(_: World, time: { tick: number }) {
    const inUse = sourcesInUse()
    current.read(inUse.length > 0 ? inUse[0] : sample, time.tick)
  }

  function stampInput(_: World, time: { now: number }) {
    for (let player = 0; player < players; player++) locals[player].clampTo(time)
  }

  function takeInputEdges() {
    for (let player = 0; player < players; player++) locals[player].inputEdges.advance()
  }

  function takeRenderEdges() {
    for (let player = 0; player < players; player++) locals[player].renderEdges.advance()
  }

  function frameEdges(player?: number) {
    const local = locals[checked(player)]
    return loop.system && RENDER_STAGES.includes(loop.system.stage) ? local.renderEdges : local.inputEdges
  }

  function peek(action: string, player?: number) {
    const slot = layout.slot(action)
    const isForFrame = slot.kind === 'button' && loop.system !== undefined && !loop.inTick
    if (isForFrame && (frameEdges(player).pressed >> slot.index) & 1) return 1
    return layout.read(locals[checked(player)].live, slot)
  }

  if (loop.paused) waiting.hold()
  internals.signals.hold.add(waiting.hold)
  internals.signals.release.add(waiting.release)
  loop.registerState('input', inputState(loop, layout, current, waiting))
  internals.transients.add(speculative)
  loop.onRestore(() => loop.tentative || waiting.dropStale())
  loop.addSystem('input', takeInputEdges, { name: 'takeEdges', at: 'start' })
  loop.addSystem('input', stampInput, { name: 'stampInput', at: 'end' })
  loop.addSystem('preFixed', readInput, { name: 'readInput', at: 'start', whilePaused: true })
  loop.addSystem('preRender', takeRenderEdges, { name: 'takeEdges', at: 'start' })

  const input = {
    loop,
    actions,
    players,
    maxCommands,
    frames,
    droppedCommands: 0 as number,
    sample,

    held: (button, player) => (frames[checked(player)].buttons & layout.bit(button)) !== 0,
    pressed: (button, player) => (current.pressed(checked(player)) & layout.bit(button)) !== 0,
    released: (button, player) => (current.released(checked(player)) & layout.bit(button)) !== 0,
    value: (action, player) => layout.read(frames[checked(player)], layout.slot(action)),
    commands(player) {
      // A copy, since the game may keep a command and change it, and a rollback or a recording needs it as it was.
      const { commands } = frames[checked(player)]
      return commands.length > 0 ? copyPlain(commands) : NONE
    },

    peek,
    peekPressed: (button, player) => (frameEdges(player).pressed & layout.bit(button)) !== 0,
    peekReleased: (button, player) => (frameEdges(player).released & layout.bit(button)) !== 0,
    set: (action, value, player) => ownDevices[checked(player)].set(action, value),
    connect: (player) => locals[checked(player)].connect(),
    send(command, player): boolean {
      if (locals[checked(player)].send(copyCommand(command))) return true
      if (!loop.tentative && input.droppedCommands++ === 0) {
        loop.warn(
          `Tickwise: ${maxCommands} commands are waiting for a tick. Send fewer, or raise maxCommands.`,
        )
      }
      return false
    },

    createFrame(levels = {}, commands = NONE) {
      const frame = { ...layout.emptyFrame(), commands: Array.from(commands, copyCommand) }
      for (const [name, level = 0] of Object.entries(levels)) {
        const slot = layout.slot(name)
        checkValue(slot, Number(level))
        layout.write(frame, slot, quantize(slot.kind, Number(level)))
      }
      return frame
    },

    useSource(source) {
      checkFunction('an input source', source)
      if (speculative.current) return speculative.useSource(source)
      setSources([source, ...sources])
      return () => setSources(sources.filter((other) => other !== source))
    },
  } satisfies Input<A, Command>
  internals.input = input as unknown as Input
  internals.waitingInput = waiting
  internals.tickInput = current
  return input
}
