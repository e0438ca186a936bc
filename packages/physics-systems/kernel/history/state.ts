import { rebindRows } from '../columns/rows'
import { scaleTolerances } from '../geometry/tolerances'
import { Bytes, LIST_SIZE, Values } from '../memory/list'
import {
  awakeBodies,
  bodies,
  bodySlots,
  bullets,
  errandBodies,
  frames,
  GROUND,
  kinematicBodies,
  motions,
} from '../state/body'
import { activeContacts, activeSensors, contactGraph, contactSlots, contacts } from '../state/contact'
import { EVENT_KINDS, eventsOf } from '../state/event'
import { AxisName, activeJoints, axes, jointGraph, jointSlots, joints } from '../state/joint'
import { movedShapes, proxies } from '../state/proxy'
import { hulls, shapeSlots, shapes } from '../state/shape'
import { gridSlots, grids, tileStore } from '../state/tile-grid'
import { releases, touchTable } from '../state/touch'
import { World, world } from '../state/world'
import { refileProxies, resetTrees } from '../trees/trees'

/** Every list that carries something from one step to the next. All others are scratch, or follow from these. */
export const stateLists = changetype<Values<Bytes>>(memory.data(LIST_SIZE, 16))
/** Presents `world` as one more such list. It is never resized. */
const worldBytes = changetype<Bytes>(memory.data(LIST_SIZE, 16))

function listState(): void {
  stateLists.clear()
  stateLists.push(bodySlots)
  stateLists.push(bodies)
  stateLists.push(frames)
  stateLists.push(motions)
  stateLists.push(awakeBodies)
  stateLists.push(kinematicBodies)
  stateLists.push(bullets)
  stateLists.push(errandBodies)
  stateLists.push(shapeSlots)
  stateLists.push(shapes)
  stateLists.push(hulls)
  stateLists.push(proxies)
  stateLists.push(movedShapes)
  stateLists.push(gridSlots)
  stateLists.push(grids)
  stateLists.push(contactSlots)
  stateLists.push(contacts)
  stateLists.push(contactGraph)
  stateLists.push(contactGraph.heads)
  stateLists.push(activeContacts)
  stateLists.push(activeSensors)
  stateLists.push(jointSlots)
  stateLists.push(joints)
  stateLists.push(axes)
  stateLists.push(jointGraph)
  stateLists.push(jointGraph.heads)
  stateLists.push(activeJoints)
  stateLists.push(touchTable)
  stateLists.push(releases)
  for (let kind = 0; kind < EVENT_KINDS; kind++) stateLists.push(eventsOf(kind))
}

/** Empties the world, keeping the memory for the next. The game then sets the fields of `world`. */
export function reset(unitsPerMeter: f32): void {
  listState()
  for (let i = 0; i < stateLists.length; i++) stateLists.at(i).clear()
  worldBytes.data = changetype<usize>(world)
  worldBytes.byteLength = i32(offsetof<World>())
  stateLists.push(worldBytes)
  memory.fill(changetype<usize>(world), 0, offsetof<World>())
  scaleTolerances(unitsPerMeter)
  tileStore.clear()

  bodies.claim(GROUND).isEnabled = true
  frames.claim(GROUND).pose = f32x4(0, 0, 1, 0)
  motions.claim(GROUND)
  contacts.claim(0).isTouching = true
  joints.claim(0)
  axes.claim(AxisName.Turn)
  resetTrees()
  rebuildCaches()
}

/** Drops the free slots at the ends of the lists, so that a snapshot follows what is in use. */
export function trimState(): void {
  bodies.resize(bodySlots.end)
  frames.resize(bodySlots.end)
  motions.resize(bodySlots.end)
  shapes.resize(min(shapes.length, shapeSlots.end))
  hulls.resize(shapes.length)
  proxies.resize(shapes.length)
  contacts.resize(contactSlots.end)
  contactGraph.resize(min(contactGraph.length, contacts.length * 2))
  joints.resize(jointSlots.end)
  axes.resize(joints.length * 3)
  jointGraph.resize(min(jointGraph.length, joints.length * 2))
}

/** Makes room in a list for the game to copy into. */
export function resizeList(list: Bytes, byteLength: i32): void {
  if (list !== worldBytes) list.resizeBytes(byteLength)
}

/** After the state lists have been overwritten. */
export function rebuildCaches(): void {
  bodySlots.firstOpenWord = 0
  shapeSlots.firstOpenWord = 0
  gridSlots.firstOpenWord = 0
  contactSlots.firstOpenWord = 0
  jointSlots.firstOpenWord = 0
  rebindRows()
  refileProxies()
}
