import { scratch, stepScratch } from '../memory/declare'
import { Graph } from '../memory/graph'
import { Lists, Values } from '../memory/list'
import { bodies } from '../state/body'
import { OVERFLOW_COLOR } from '../structure/colors'

const BUCKETS = 2 * (OVERFLOW_COLOR + 1)
/** The items of the schedule that is being made, in two lists for each colour. */
const buckets = scratch<Lists<i32>>()

/** Orders contacts or joints into groups of four that share no dynamic body. Item 0 fills idle lanes. */
@unmanaged
export class Schedule extends Values<i32> {
  get groupCount(): i32 {
    return this.length >> 2
  }

  reset(): void {
    this.clear()
    buckets.extend(BUCKETS)
    for (let i = 0; i < BUCKETS; i++) buckets.at(i).clear()
  }

  /** Items that take more work are kept together, so that the others can skip it. */
  // @inline
  add(item: i32, color: i32, takesMoreWork: bool): void {
    buckets.at(color * 2 + i32(!takesMoreWork)).pushInline(item)
  }

  /** Lays the groups out in this list, colour by colour. */
  arrange(graph: Graph): void {
    this.packOverflow(buckets.at(OVERFLOW_COLOR * 2), graph)
    this.packOverflow(buckets.at(OVERFLOW_COLOR * 2 + 1), graph)
    for (let color = 0; color < OVERFLOW_COLOR; color++) {
      this.closeGroup()
      if (!buckets.at(color * 2).isEmpty) this.append(buckets.at(color * 2))
      if (!buckets.at(color * 2 + 1).isEmpty) this.append(buckets.at(color * 2 + 1))
    }
    this.closeGroup()
  }

  private packOverflow(items: Values<i32>, graph: Graph): void {
    for (let i = 0; i < items.length; i++) {
      const item = items.at(i)
      if (
        this.groupMoves(graph.across(item * 2), graph) ||
        this.groupMoves(graph.across(item * 2 + 1), graph)
      ) {
        this.closeGroup()
      }
      this.push(item)
    }
  }

  /** Whether an item in the unfinished group moves the body. */
  private groupMoves(body: i32, graph: Graph): bool {
    if (!bodies.at(body).isDynamic) return false
    for (let i = this.length & ~3; i < this.length; i++) {
      if (graph.across(this.at(i) * 2) === body || graph.across(this.at(i) * 2 + 1) === body) return true
    }
    return false
  }

  private closeGroup(): void {
    while ((this.length & 3) !== 0) this.push(0)
  }
}

export const contactSchedule = stepScratch<Schedule>()
export const jointSchedule = stepScratch<Schedule>()
