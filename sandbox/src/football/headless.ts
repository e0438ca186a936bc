// What Node needs of the game, for the server and for the players of the benchmark.
export { createReferee, createSession } from '@tickwise/loop/rollback'
export { startAutopilot } from './autopilot.js'
export { worsen } from './bad-link.js'
export { connect } from './connect.js'
export { createFootball } from './game.js'
export { PACKET, ROOM_NAME } from './protocol.js'
