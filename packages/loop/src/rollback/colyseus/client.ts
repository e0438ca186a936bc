import { reasonOf } from '../../callbacks.js'
import { checkFunction, checkName, checkOptions, fail, refuse } from '../../checks.js'
import type { Transport } from '../wire/transport.js'
import { MATCHMAKING, NO_SEAT, PACKET } from './protocol.js'

/** What is needed of a `Room` of `@colyseus/sdk`. */
export interface JoinedRoom {
  /** Its id. */
  readonly roomId: string
  /** Colyseus's own way back, which is switched off. */
  readonly reconnection: { enabled: boolean }
  /** Its socket. */
  readonly connection: { readonly isOpen: boolean }
  /** Sends a message. */
  sendBytes(type: number, bytes: Uint8Array): void
  /** Listens for one type of message. */
  onMessage(type: number, callback: (bytes: Uint8Array) => void): unknown
  /** Listens for the end of the connection. */
  onLeave(callback: () => void): unknown
  /** Ends the connection. */
  leave(consented: boolean): unknown
}

/** What is needed of a `Client` of `@colyseus/sdk`. */
export interface ColyseusClient {
  /** Makes a room, and joins it. */
  create(name: string, options: object): Promise<JoinedRoom>
  /** Joins a public room, or makes one. */
  joinOrCreate(name: string, options: object): Promise<JoinedRoom>
  /** Joins one room. */
  joinById(roomId: string, options: object): Promise<JoinedRoom>
}

/** Which room `connectToRoom` joins. */
export interface RoomChoice {
  /** The name under which the server defines the room. */
  name: string
  /** The room to join. Default: a new private one, which only its id leads to. */
  roomId?: string
  /** Without `roomId`, takes a free seat in any public room, or makes one. Default: false. */
  matchmaking?: boolean
  /** Goes to the server with each join, and to its `createReferee` with the first. Default: nothing. */
  options?: object
  /** Gets the room's id, once it is known. Default: none. */
  onRoom?: (roomId: string) => void
}

/** Colyseus's codes for a name that the server does not know, an id that leads nowhere, and a refusal by `onAuth`. */
const FINAL_CODES = [520, 522, 525]
/** How many rooms are tried, when each has filled up by the time that the player gets there. */
const MAX_TRIES = 8

const codeOf = (error: unknown) => (error as { code?: number } | undefined)?.code ?? 0

/** A locked room has the code of one that is gone, and may be open again in a moment. */
const isFinal = (error: unknown) =>
  FINAL_CODES.includes(codeOf(error)) && !reasonOf(error).endsWith('is locked')

function transportOf(room: JoinedRoom): Transport {
  // The session comes back by joining again, which also works after a reload, or over a half-open connection.
  room.reconnection.enabled = false
  return {
    send: (bytes) => room.connection.isOpen && room.sendBytes(PACKET, bytes),
    onReceive: (receive) => room.onMessage(PACKET, receive),
    onClose: (closed) => room.onLeave(closed),
    close: () => room.connection.isOpen && room.leave(false),
    isLossless: true,
  }
}

/**
 * Makes the function with which a session connects to a room of `defineRefereeRoom`. Each call after the first leads to the
 * same room. If that is gone, it rejects with an error that has `final: true`.
 */
export function connectToRoom(client: ColyseusClient, choice: RoomChoice): () => Promise<Transport> {
  checkFunction("connectToRoom: the client's joinById", client?.joinById)
  checkOptions('connectToRoom', choice, ['name', 'roomId', 'matchmaking', 'options', 'onRoom'])
  const { name, matchmaking = false, options = {}, onRoom = () => {} } = choice
  checkName('connectToRoom', name)
  checkFunction('connectToRoom: onRoom', onRoom)
  let { roomId } = choice
  let isAnnounced = false
  if (roomId !== undefined && typeof roomId !== 'string') refuse('connectToRoom: roomId', 'a string', roomId)

  async function findRoom(triesLeft: number): Promise<JoinedRoom> {
    try {
      return await client.joinOrCreate(name, { ...options, [MATCHMAKING]: true })
    } catch (error) {
      if (codeOf(error) !== NO_SEAT || triesLeft === 0) throw error
      return findRoom(triesLeft - 1)
    }
  }

  async function join(): Promise<JoinedRoom> {
    if (roomId === undefined) return matchmaking ? findRoom(MAX_TRIES) : client.create(name, options)
    // An id often comes from a link, and Colyseus puts it into a path as it is.
    if (/^[\w-]{1,64}$/.test(roomId)) return client.joinById(roomId, options)
    throw Object.assign(new Error('no room has such an id'), { code: FINAL_CODES[1] })
  }

  return async () => {
    const room = await join().catch((cause) => {
      throw Object.assign(new Error(reasonOf(cause), { cause }), { final: isFinal(cause) })
    })
    const transport = transportOf(room)
    roomId ??= room.roomId
    if (room.roomId !== roomId) {
      transport.close?.('')
      fail('an earlier attempt has led to another room')
    }
    if (!isAnnounced) onRoom(roomId)
    isAnnounced = true
    return transport
  }
}
