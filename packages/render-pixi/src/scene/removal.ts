import type { Container } from 'pixi.js'

/**
 * Takes a map's keys out of their parents in one pass over each parent. Pixi's `removeChild` searches and
 * splices, which is quadratic when many go at once.
 */
export function removeFromParents(containers: ReadonlyMap<Container, unknown>): void {
  const parents = new Set<Container>()
  for (const { parent } of containers.keys()) if (parent) parents.add(parent)
  for (const parent of parents) {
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
  }
}

/**
 * Destroys a container and all in it, but no texture, text style or shared graphics context. Pixi's
 * `destroy({ children: true })` would leak the context that a Graphics made for itself.
 */
export function destroyTree(container: Container): void {
  if (container.destroyed) return
  const children = container.children.slice()
  container.destroy()
  for (const child of children) destroyTree(child)
}
