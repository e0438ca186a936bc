import { circle } from '@tickwise/physics-systems'

/** What every query says of every body and joint, and of a few places. */
export function askEverything({ loop, physics }) {
  const { count, lines, kinds } = physics.debugGeometry()
  const down = { x: 0.1, y: 1 }
  return {
    bodies: loop.query([physics.Body]).map((eid) => ({
      ...physics.getBody(eid),
      colliders: physics.getBody(eid).colliders.map((id) => physics.getCollider(eid, id)),
      isSleeping: physics.isSleeping(eid),
      contacts: physics.contactsOf(eid),
      overlaps: physics.sensorOverlapsOf(eid),
    })),
    joints: loop.query([physics.Joint]).map(physics.getJoint),
    events: Object.values(physics.events).map((list) => Array.from(list, (event) => JSON.stringify(event))),
    places: [-8, -4, 0, 4, 8].map((x) => [
      physics.raycastAll({ x, y: -20 }, down, 40, { sensors: true }),
      physics.shapeCast(circle(0.5), { x, y: -20 }, down, 40),
      physics.overlapBox({ minX: x - 2, minY: -3, maxX: x + 2, maxY: 1 }),
      physics.overlapPoint({ x, y: -0.5 }),
    ]),
    lines: [lines.slice(0, 4 * count).join(), kinds.slice(0, count).join()],
  }
}
