import { measureGap, Nearest } from '../geometry/distance'
import { Hull } from '../geometry/hull'
import { castRayAtHull, hullContains, MISS } from '../geometry/ray'
import { tolerances } from '../geometry/tolerances'
import { cosSinOf, wrapAngle } from '../maths/angle'
import { Box, boxBetween, centerOf, halfSizeOf, inflate, lowerOf, upperOf } from '../maths/box'
import { add, greater, lesser, mul, negate, splat, sub, zero } from '../maths/lanes'
import { Pose, poseOf, relativePose, rotate, toWorld, unrotate } from '../maths/pose'
import { advance, dot, scale, Vec2, vec2, wideX, wideY, xOf, yOf } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { frames } from '../state/body'
import { proxies } from '../state/proxy'
import { hulls, leavesSolidSide, Shape, ShapeKind, shapes } from '../state/shape'
import { Node, Tree } from '../trees/tree'
import { movingTree, prepareTree, restingTree, staticTree } from '../trees/trees'
import { draft } from './draft'
import { addHit, passesFilter, queryHits, queryPieces } from './query'

@unmanaged
class Cast {
  pose!: Pose
  direction!: Vec2
  inverseDirection!: Vec2
  /** The draft's box where it starts. */
  box!: Box
  /** Hits beyond this are ignored. It shrinks with each hit, unless all are wanted. */
  distance!: f32
  maxDistance!: f32
  wantsAll!: bool
}

const cast = scratch<Cast>()
const placed = scratch<Hull>()
const nearest = scratch<Nearest>()
const MAX_ADVANCES = 32

/**
 * Moves the draft hull from a pose along a unit direction, and returns the number of hits. A draft that is a
 * bare point makes a ray. The hits include the nearest piece and any at the same distance, and may include
 * farther ones.
 */
export function castDraft(
  x: f32,
  y: f32,
  angle: f32,
  directionX: f32,
  directionY: f32,
  distance: f32,
  wantsAll: bool,
): i32 {
  cast.pose = poseOf(vec2(x, y), cosSinOf(wrapAngle(angle)))
  cast.direction = vec2(directionX, directionY)
  cast.inverseDirection = vec2(inverseOf(directionX), inverseOf(directionY))
  cast.box = draft.boxAt(cast.pose)
  cast.distance = distance
  cast.maxDistance = distance
  cast.wantsAll = wantsAll
  queryHits.clear()
  castThroughTree(staticTree)
  castThroughTree(restingTree)
  castThroughTree(movingTree)
  return queryHits.length
}

function inverseOf(component: f32): f32 {
  return f32(1) / copysign(max<f32>(abs(component), 1e-18), component)
}

function castThroughTree(tree: Tree): void {
  prepareTree(tree, 1)
  for (let i = 0; i < tree.rootCount; i++) castThroughNode(tree, tree.root(i))
}

/** The slab test, on four boxes that are each grown by the draft's. */
function castThroughNode(tree: Tree, node: Node): void {
  const lower = lowerOf(cast.box)
  const upper = upperOf(cast.box)
  const toMinX = mul(sub(node.minX, wideX(upper)), wideX(cast.inverseDirection))
  const toMinY = mul(sub(node.minY, wideY(upper)), wideY(cast.inverseDirection))
  const toMaxX = mul(sub(negate(node.minusMaxX), wideX(lower)), wideX(cast.inverseDirection))
  const toMaxY = mul(sub(negate(node.minusMaxY), wideY(lower)), wideY(cast.inverseDirection))
  const entry = greater(greater(lesser(toMinX, toMaxX), lesser(toMinY, toMaxY)), zero())
  const exit = lesser(lesser(greater(toMinX, toMaxX), greater(toMinY, toMaxY)), splat(cast.distance))
  // The allowance for rounding keeps the result the same whatever the tree's form.
  const isEntered = f32x4.le(mul(entry, splat(0.9999)), exit)
  for (let hits = i32x4.bitmask(isEntered); hits !== 0; hits &= hits - 1) {
    const child = node.child(ctz(hits))
    if (child > 0) castThroughNode(tree, tree.at(child))
    else if (child < 0 && passesFilter(shapes.at(-child))) castAtShape(-child)
  }
}

function castAtShape(slot: i32): void {
  const frame = frames.at(shapes.at(slot).body).pose
  const start = relativePose(frame, cast.pose)
  const direction = unrotate(frame, cast.direction)
  for (startPieces(slot); queryPieces.next(); ) {
    const distance = castAtPiece(queryPieces.shape, queryPieces.hull, start, direction)
    if (distance > cast.distance) continue
    if (queryPieces.shape.isOneWay && !leavesSolidSide(queryPieces.shape.up, nearest.normal)) continue
    addHit(queryPieces.shape, distance, toWorld(frame, nearest.point), rotate(frame, nearest.normal))
    if (!cast.wantsAll) cast.distance = distance
  }
}

/** Gives a grid only the stretch of the path that lies over it, as the whole may be endless. */
function startPieces(slot: i32): void {
  const half = halfSizeOf(cast.box)
  const bounds = proxies.at(slot).box
  const toLower = mul(sub(lowerOf(bounds), upperOf(cast.box)), cast.inverseDirection)
  const toUpper = mul(sub(upperOf(bounds), lowerOf(cast.box)), cast.inverseDirection)
  const entry = max<f32>(max(xOf(lesser(toLower, toUpper)), yOf(lesser(toLower, toUpper))), 0)
  const exit = min(min(xOf(greater(toLower, toUpper)), yOf(greater(toLower, toUpper))), cast.maxDistance)
  const center = advance(centerOf(cast.box), cast.direction, entry)
  const box = inflate(boxBetween(sub(center, half), add(center, half)), tolerances.slop)
  queryPieces.start(slot, box, scale(cast.direction, max<f32>(exit - entry, 0)), false)
}

/** Returns the distance or MISS, and leaves the point and normal in `nearest`. All is in the piece's frame. */
function castAtPiece(shape: Shape, hull: Hull, start: Pose, direction: Vec2): f32 {
  const isOneSided = shape.kind === ShapeKind.TileEdge
  if (draft.count === 1 && draft.radius === 0) {
    const distance = castRayAtHull(hull, isOneSided ? 1 : hull.count, start, direction, nearest)
    return distance === MISS || otherPieceHolds(shape, start) ? MISS : distance
  }
  if (isOneSided && dot(sub(toWorld(start, draft.centroid), hull.vertex(0)), hull.normal(0)) < 0) return MISS
  return advanceDraft(hull, start, direction, shape.isOneWay)
}

/** A ray from inside a concave polygon must not hit the seams between its pieces. */
function otherPieceHolds(shape: Shape, point: Vec2): bool {
  if (shape.isEdge) return false
  for (let slot = shape.firstPiece; slot !== 0; slot = shapes.at(slot).next) {
    if (shapes.at(slot).firstPiece !== shape.firstPiece) break
    if (shapes.at(slot) !== shape && hullContains(hulls.at(slot), point)) return true
  }
  return false
}

/** The gap is convex along a straight path, so Newton's steps never pass the first touch. */
function advanceDraft(hull: Hull, start: Pose, direction: Vec2, isOneWay: bool): f32 {
  const tolerance = tolerances.slop * 0.02
  let distance: f32 = 0
  for (let round = 0; round < MAX_ADVANCES; round++) {
    placed.place(draft, add(start, poseOf(scale(direction, distance), zero())))
    const gap = measureGap(hull, placed, nearest)
    const closing = -dot(direction, nearest.normal)
    // What already touches or overlaps is a hit only if the cast goes further in.
    if (closing <= 1e-5 || (isOneWay && gap < -tolerances.slop)) return MISS
    if (gap <= tolerance) return distance
    distance += (gap - tolerance * 0.5) / closing
    if (distance > cast.maxDistance) return MISS
  }
  return distance
}
