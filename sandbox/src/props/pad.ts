import type { Stage } from '../scene.js'
import { element } from '../shell/page.js'

/** Adds a round on-screen control in a bottom corner, for `bindPointer`. It shows only on a touch screen. */
export function addPad(stage: Stage, corner: 'left' | 'right', text: string): HTMLElement {
  return stage.ui.appendChild(element('div', { className: `pad ${corner}` }, text))
}
