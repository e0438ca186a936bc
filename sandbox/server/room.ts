import { Room } from '@colyseus/core'
import { defineRefereeRoom } from '@tickwise/loop/colyseus'
import { createReferee } from '@tickwise/loop/rollback'
import { createFootball } from '../src/football/game.js'
import { KEEP_SEAT, TIMEOUT } from '../src/football/protocol.js'

const SPECTATORS = 8

const log = (roomId: string, text: string) => console.log(`Room ${roomId}: ${text}`)

export const defineFootballRoom = (build: string, maxRooms: number): typeof Room =>
  defineRefereeRoom(Room, {
    maxRooms,
    createReferee: (roomId) =>
      createReferee(createFootball().history, {
        build,
        timeout: TIMEOUT,
        keepSeat: KEEP_SEAT,
        spectators: SPECTATORS,
        batchTicks: true,
        // As JSON, since the reason may be the player's own words.
        onLeave: (player, reason) => log(roomId, `player ${player} is out: ${JSON.stringify(reason)}`),
        onDesync: ({ player, tick }) => log(roomId, `player ${player} desynced at tick ${tick}`),
      }),
  })
