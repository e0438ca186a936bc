import { checkOneOf, checkOptions, refuse } from '../../checks.js'
import type { Actions } from '../frame.js'
import type { Input } from '../input.js'
import { type Bindings, bindControls, onFocusLost } from './bindings.js'

/** The options of `bindKeyboard`. */
export interface KeyboardOptions {
  /** The player whose actions it works. Default: 0. */
  player?: number
  /** What to listen to. Default: the window. */
  target?: EventTarget
  /** Keeps bound keys from scrolling the page and the like. Shortcuts are left alone. Default: true. */
  preventDefault?: boolean
}

/** Names that look like codes, and are not. */
const NO_CODE = /^(Up|Down|Left|Right|Shift|Control|Ctrl|Alt|Meta|Esc|Return|Spacebar|[A-Z]{2,})$/

/** Whether a key went to a text field. */
function isTyping(event: Event): boolean {
  const element = event.composedPath()[0] as Partial<HTMLInputElement> | undefined
  if (element?.tagName === 'INPUT')
    return !/^(button|checkbox|color|radio|range|reset|submit)$/.test(element.type ?? '')
  return element?.tagName === 'TEXTAREA' || element?.isContentEditable === true
}

/**
 * Binds keys, by `KeyboardEvent.code` (`'KeyW'`, `'Space'`), which names a place on the keyboard in any layout.
 * Returns a function that unbinds them.
 */
export function bindKeyboard<A extends Actions, Command>(
  input: Input<A, Command>,
  bindings: Bindings<NoInfer<A>, string>,
  options: KeyboardOptions = {},
): () => void {
  checkOptions('bindKeyboard', options, ['player', 'target', 'preventDefault'])
  const { player, target = globalThis, preventDefault = true } = options
  if (!target?.addEventListener) refuse('bindKeyboard: target', 'a window or an element', target)
  checkOneOf('bindKeyboard: preventDefault', preventDefault, [true, false])
  const down = new Set<string>()
  const device = bindControls(input, bindings, player, {
    check(code) {
      if (/^[A-Z]\w+$/.test(code) && !NO_CODE.test(code)) return
      refuse('a key', 'a KeyboardEvent.code, such as KeyW, ArrowUp, ShiftLeft or Space', code)
    },
    read: (code) => (down.has(code) ? 1 : 0),
  })

  function onKeyDown(event: KeyboardEvent) {
    if (!device.used.has(event.code) || isTyping(event)) return
    if (preventDefault && !event.ctrlKey && !event.metaKey && !event.altKey) event.preventDefault()
    down.add(event.code)
    device.update(event.timeStamp)
  }

  function onKeyUp(event: KeyboardEvent) {
    // macOS reports no key's release while Command is down.
    if (event.key === 'Meta') down.clear()
    down.delete(event.code)
    device.update(event.timeStamp)
  }

  function releaseAll(event: Event) {
    down.clear()
    device.update(event.timeStamp)
  }

  target.addEventListener('keydown', onKeyDown as EventListener, device.listenerOptions)
  // In the capture phase, so that no widget can swallow a release.
  target.addEventListener('keyup', onKeyUp as EventListener, { ...device.listenerOptions, capture: true })
  target.addEventListener('blur', releaseAll, device.listenerOptions)
  onFocusLost(device, releaseAll)
  return device.unbind
}
