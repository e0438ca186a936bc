import { checkFunction } from './checks.js'

/** Adds a callback to a set, and returns a function that removes it. */
export function subscribe<Callback>(callbacks: Set<Callback>, callback: Callback): () => void {
  checkFunction('a callback', callback)
  callbacks.add(callback)
  return () => void callbacks.delete(callback)
}
