import type { Piece } from '../shapes/piece.js'
import type { Kernel } from './kernel.js'

/** Describes a piece to the kernel, for a shape or a query to be made from. */
export function writeDraft({ call, draft }: Kernel, piece: Piece): void {
  call.openDraft()
  draft.radius = piece.radius
  draft.centroidX = piece.centroid.x
  draft.centroidY = piece.centroid.y
  for (const { x, y } of piece.points) call.pushDraftVertex(x, y)
  call.closeDraft()
  draft.beforeX = piece.neighbors?.[0].x ?? 0
  draft.beforeY = piece.neighbors?.[0].y ?? 0
  draft.afterX = piece.neighbors?.[1].x ?? 0
  draft.afterY = piece.neighbors?.[1].y ?? 0
}
