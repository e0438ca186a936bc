import { Table } from './table'

/** One end of a contact or a joint, in the doubly linked chain of the body at that end. */
@unmanaged
export class Link {
  next!: i32
  previous!: i32
  body!: i32
}

/** Where a body's chain begins. */
@unmanaged
export class Head {
  first!: i32
}

/**
 * Which bodies each contact, or each joint, connects. An item has two links, one in each body's chain:
 * `2 * item` for body A and `2 * item + 1` for body B. Link 0 ends a chain.
 */
@unmanaged
export class Graph {
  // A table takes 32 bytes, and AssemblyScript cannot nest one struct in another.
  protected roomForLinks!: v128
  protected moreRoomForLinks!: v128
  protected roomForHeads!: v128
  protected moreRoomForHeads!: v128

  get links(): Table<Link> {
    return changetype<Table<Link>>(changetype<usize>(this) + offsetof<Graph>('roomForLinks'))
  }

  /** By body. */
  get heads(): Table<Head> {
    return changetype<Table<Head>>(changetype<usize>(this) + offsetof<Graph>('roomForHeads'))
  }

  first(body: i32): i32 {
    return body < this.heads.length ? this.heads.at(body).first : 0
  }

  next(link: i32): i32 {
    return this.links.at(link).next
  }

  /** The body at the other end. */
  across(link: i32): i32 {
    return this.links.at(link ^ 1).body
  }

  connect(item: i32, bodyA: i32, bodyB: i32): void {
    this.links.extend(item * 2 + 2)
    this.heads.extend(max(bodyA, bodyB) + 1)
    this.attach(item * 2, bodyA)
    this.attach(item * 2 + 1, bodyB)
  }

  disconnect(item: i32): void {
    this.detach(item * 2)
    this.detach(item * 2 + 1)
  }

  private attach(id: i32, body: i32): void {
    const link = this.links.edit(id)
    const head = this.heads.edit(body)
    link.body = body
    link.previous = 0
    link.next = head.first
    if (link.next !== 0) this.links.edit(link.next).previous = id
    head.first = id
  }

  private detach(id: i32): void {
    const link = this.links.at(id)
    if (link.next !== 0) this.links.edit(link.next).previous = link.previous
    if (link.previous !== 0) this.links.edit(link.previous).next = link.next
    else this.heads.edit(link.body).first = link.next
  }
}

/** The contact or joint that a link belongs to. */
export function itemOf(link: i32): i32 {
  return link >> 1
}
