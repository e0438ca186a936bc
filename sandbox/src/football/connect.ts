import { Client } from '@colyseus/sdk'
import type { Transport } from '@tickwise/loop/rollback'
import { PACKET, ROOM_NAME } from './protocol.js'

export interface Connection {
  roomId: string
  transport: Transport
}

/** Joins a room by its id. With none, Colyseus finds one that has a free seat, or makes one. */
export async function connect(server: string, roomId?: string): Promise<Connection> {
  const client = new Client(server)
  const room = await (roomId ? client.joinById(roomId) : client.joinOrCreate(ROOM_NAME))
  // A player comes back by joining again.
  room.reconnection.enabled = false
  let receive = (_: Uint8Array) => {}
  room.onMessage(PACKET, (bytes: Uint8Array) => receive(bytes))
  return {
    roomId: room.roomId,
    transport: {
      send: (bytes) => room.connection.isOpen && room.sendBytes(PACKET, bytes),
      onReceive(callback) {
        receive = callback
      },
      close: () => room.connection.isOpen && room.leave(),
    },
  }
}
