import { Hull } from '../geometry/hull'
import { scratch } from '../memory/declare'

/** Where the game describes a hull, to add it to a body or to query with it. */
export const draft = scratch<Hull>()
