import { callAll, visitAll } from '@tickwise/loop/callbacks'
import type { Container } from 'pixi.js'

/** Takes views out of the scene, and hands each to `finish` with its entity's ref, whatever throws on the way. */
export function retireViews<View extends Container>(
  views: ReadonlyMap<View, number>,
  finish: (view: View, ref: number) => void,
): void {
  callAll([() => removeFromParents(views), () => visitAll(views, ([view, ref]) => finish(view, ref))])
}

/**
 * Takes a map's keys out of their parents in one pass over each parent. Pixi's `removeChild` searches and
 * splices, which is quadratic when many go at once.
 */
function removeFromParents(containers: ReadonlyMap<Container, unknown>): void {
  const parents = new Set<Container>()
  for (const { parent } of containers.keys()) if (parent) parents.add(parent)
  visitAll(parents, (parent) => {
    const { children } = parent
    // Swaps the children that stay to the front, in their order, so that the others form one range.
    let kept = 0
    for (let i = 0; i < children.length; i++) {
      const child = children[i]
      if (containers.has(child)) continue
      children[i] = children[kept]
      children[kept++] = child
    }
    if (kept < children.length) parent.removeChildren(kept)
  })
}

/**
 * Destroys a container and all in it, but no texture, text style or shared graphics context. Pixi's
 * `destroy({ children: true })` would leak the context that a Graphics made for itself.
 */
export function destroyTree(container: Container): void {
  if (container.destroyed) return
  const children = container.children.slice()
  callAll([
    () => container.destroy(),
    // Pixi does not get this far if a child's listener throws.
    () => container.removeFromParent(),
    () => visitAll(children, destroyTree),
  ])
}
