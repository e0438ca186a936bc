import { MAX_WIDE_VERTICES } from '../../geometry/wide/wide-hull'
import { vec2 } from '../../maths/vec2'
import { CHECKED } from '../../memory/declare'
import { copyRecord, Values } from '../../memory/list'
import { awakeBodies } from '../../state/body'
import { Contact, hasAwakeBody, Trait } from '../../state/contact'
import { hulls } from '../../state/shape'
import { Context } from '../context'
import { PairKind, Renewal } from '../renewal'
import { LANES } from '../schedule'
import { renewFour } from './renew-four'
import { renewManifold } from './renew-manifold'
import { showsTangle } from './tangles'

/** Finds the manifolds of `context.stale`, kind by kind. The order makes no difference to the results. */
export function renewAll(context: Context): void {
  const renewals = context.stale
  if (renewals.isEmpty) return
  const byKind = context.renewalsByKind
  byKind.extend(PairKind.Special + 1)
  for (let kind = 0; kind <= PairKind.Special; kind++) byKind.at(kind).clear()
  const count = renewals.length
  for (let i = 0; i < count; i++) renewals.at(i).kind = kindOf(renewals.at(i).contact)
  for (let i = 0; i < count; i++) byKind.at(renewals.at(i).kind).push(renewals.at(i))
  const alone = byKind.at(PairKind.Special)
  for (let kind = 0; kind < PairKind.Special; kind++) renewInFours(context, kind, byKind.at(kind), alone)
  for (let i = 0, count = alone.length; i < count; i++) renewAlone(context, alone.at(i))
}

// @inline
function kindOf(contact: Contact): PairKind {
  const countA = hulls.at(contact.shapeA).count
  const countB = hulls.at(contact.shapeB).count
  const isSpecial =
    i32(max(countA, countB) > MAX_WIDE_VERTICES) |
    (contact.traits & (Trait.Edge | Trait.OneWay | Trait.Tangled)) |
    i32(!awakeBodies.has(contact.bodyB))
  return select(
    PairKind.Special,
    i32(countA === 1) * PairKind.CircleA + i32(countB === 1) * PairKind.CircleB,
    isSpecial,
  )
}

/** Adds to `unsettled` those that it leaves as they were. */
function renewInFours(
  context: Context,
  kind: PairKind,
  renewals: Values<Renewal>,
  unsettled: Values<Renewal>,
): void {
  for (let i = 0, last = renewals.length - 1; i <= last; i += LANES) {
    // Idle lanes repeat the last contact.
    const b = renewals.at(min(i + 1, last))
    const c = renewals.at(min(i + 2, last))
    const d = renewals.at(min(i + 3, last))
    let lanes = renewFour(context, kind, renewals.at(i), b, c, d)
    if (CHECKED && (lanes & 1) === 0) assertRenewed(context, renewals.at(i))
    for (; lanes !== 0 && i + ctz(lanes) <= last; lanes &= lanes - 1)
      unsettled.push(renewals.at(i + ctz(lanes)))
  }
}

function renewAlone(context: Context, renewal: Renewal): void {
  const contact = renewal.contact
  const result = renewal.result
  const pointCount = renewManifold(context, contact, renewal.pose)
  result.pointCount = u8(pointCount)
  result.isTangled = showsTangle(contact, context.manifold)
  result.needsCommit = pointCount !== contact.pointCount || (pointCount === 0 && !hasAwakeBody(contact))
}

/** To renew a copy of the contact alone must change nothing in it. */
function assertRenewed(context: Context, renewal: Renewal): void {
  const contact = renewal.contact
  const copy = context.spareContact
  copyRecord(copy, contact)
  const isSame =
    renewManifold(context, copy, renewal.pose) === contact.pointCount &&
    areEqual(copy.relativePose, contact.relativePose) &&
    areEqual(vec2(copy.slack, copy.turnSlack), vec2(contact.slack, contact.turnSlack)) &&
    areEqual(copy.normal, contact.normal) &&
    areEqual(copy.firstAnchors, contact.firstAnchors) &&
    areEqual(copy.secondAnchors, contact.secondAnchors)
  assert(isSame, 'a manifold found with three others differs from the one found alone')
}

function areEqual(a: v128, b: v128): bool {
  return i32x4.all_true(f32x4.eq(a, b))
}
