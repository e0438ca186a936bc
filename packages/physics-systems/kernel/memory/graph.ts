import { LIST_SIZE, List, Values } from './list'

@unmanaged
class Link {
  next!: i32
  previous!: i32
  body!: i32
}

/**
 * Which bodies each contact, or each joint, connects. An item has two links, one in each body's chain:
 * `2 * item` for body A and `2 * item + 1` for body B. Link 0 ends a chain.
 */
@unmanaged
export class Graph extends List<Link> {
  get heads(): Values<i32> {
    return changetype<Values<i32>>(changetype<usize>(this) + LIST_SIZE)
  }

  first(body: i32): i32 {
    return body < this.heads.length ? this.heads.at(body) : 0
  }

  next(link: i32): i32 {
    return this.at(link).next
  }

  /** The body at the other end. */
  across(link: i32): i32 {
    return this.at(link ^ 1).body
  }

  connect(item: i32, bodyA: i32, bodyB: i32): void {
    if (item * 2 >= this.length) this.resize(item * 2 + 2)
    this.heads.extend(max(bodyA, bodyB) + 1)
    this.attach(item * 2, bodyA)
    this.attach(item * 2 + 1, bodyB)
  }

  disconnect(item: i32): void {
    this.detach(item * 2)
    this.detach(item * 2 + 1)
  }

  private attach(id: i32, body: i32): void {
    const link = this.at(id)
    link.body = body
    link.previous = 0
    link.next = this.heads.at(body)
    if (link.next !== 0) this.at(link.next).previous = id
    this.heads.set(body, id)
  }

  private detach(id: i32): void {
    const link = this.at(id)
    if (link.next !== 0) this.at(link.next).previous = link.previous
    if (link.previous !== 0) this.at(link.previous).next = link.next
    else this.heads.set(link.body, link.next)
  }
}

export const GRAPH_SIZE = 2 * LIST_SIZE

/** The contact or joint that a link belongs to. */
export function itemOf(link: i32): i32 {
  return link >> 1
}
