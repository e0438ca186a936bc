import { Hull } from '../geometry/hull'

/** Where the game describes a hull, to add it to a body or to query with it. */
export const draft = changetype<Hull>(memory.data(offsetof<Hull>(), 16))
