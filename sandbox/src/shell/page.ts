import type { Loop } from '@tickwise/loop'

/** An element of index.html. */
export const byId = <Element extends HTMLElement = HTMLElement>(id: string): Element =>
  document.getElementById(id) as Element

/** A new element, with some of its properties and its children. Strings among those stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children)
  return made
}

/** Writes only what has changed, which spares the page a layout in most frames. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text
}

/** Listens to an element until a loop is disposed of. */
export function listen<Type extends keyof HTMLElementEventMap>(
  loop: Pick<Loop, 'onDispose'>,
  target: HTMLElement,
  type: Type,
  listener: (event: HTMLElementEventMap[Type]) => void,
): void {
  target.addEventListener(type, listener)
  loop.onDispose(() => target.removeEventListener(type, listener))
}

const NOTICE_MS = 6000
let noticeTimer: number | undefined

/** Shows a message over the view: an error until it is clicked or replaced, and a notice for a few seconds. */
export function showMessage(text: string, kind: 'notice' | 'error' = 'notice'): void {
  clearTimeout(noticeTimer)
  Object.assign(byId('message'), { textContent: text, className: kind, hidden: false, onclick: hideMessage })
  if (kind === 'notice') noticeTimer = setTimeout(hideMessage, NOTICE_MS)
}

export function hideMessage(): void {
  byId('message').hidden = true
}

/** Shows what went wrong, after a sentence that says what was being done. */
export function showError(lead: string, error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error)
  showMessage(`${lead} ${cause}`, 'error')
}
