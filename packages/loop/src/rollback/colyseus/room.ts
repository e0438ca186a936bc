import { checkFunction, checkInteger, checkOptions } from '../../checks.js'
import { MAX_BUFFERED } from '../limits.js'
import type { Referee } from '../referee/referee.js'
import { MATCHMAKING, NO_SEAT, PACKET } from './protocol.js'
import { joinPulse } from './pulse.js'

/** What is needed of a `Client` of `@colyseus/core`. */
export interface RoomClient {
  /** 1 once it has acknowledged its join. */
  readonly state: number
  /** Its socket. */
  readonly ref: object
  /** Sends a message. */
  sendBytes(type: number, bytes: Uint8Array): void
  /** Ends the connection. */
  leave(): void
}

/** What is needed of the class `Room` of `@colyseus/core`. */
export interface ColyseusRoom {
  /** Its id. */
  readonly roomId: string
  /** Those who are connected. */
  readonly clients: { readonly length: number }
  /** The most connections. */
  maxClients: number
  /** Whether Colyseus ends it when it is empty. */
  autoDispose: boolean
  /** Milliseconds between patches of a state, which this room does not have. */
  patchRate: number | null
  /** The rate past which Colyseus ends a connection. */
  maxMessagesPerSecond: number
  /** Seconds that a player has from matchmaking to connecting. */
  seatReservationTimeout: number
  /** Listens for one type of message. */
  onMessageBytes(type: number, callback: (client: RoomClient, bytes: Uint8Array) => void): unknown
  /** Keeps it out of matchmaking. */
  setPrivate(isPrivate: boolean): Promise<unknown>
  /** Ends it. */
  disconnect(): Promise<unknown>
}

/** The options of `defineRefereeRoom`. */
export interface RefereeRoomOptions {
  /**
   * Makes a new game and its referee, for each room. `options` come from the player who made the room, so check them. The
   * room updates the referee, and disposes of its loop in the end.
   */
  createReferee(roomId: string, options: Record<string, unknown>): Referee | Promise<Referee>
  /** The most rooms of this kind in one process. A further one is refused. Default: 100. */
  maxRooms?: number
  /** Gets what the referee's callbacks throw. The room goes on. Default: it goes to `console.error`. */
  onError?(error: unknown, roomId: string): void
}

/** The referee limits connections and packets, and gives its reasons. These only stop what it never sees. */
const MAX_CLIENTS = 512
const MAX_MESSAGES_PER_SECOND = 2000
/** Milliseconds between Colyseus's own updates of a room, which keep its clock going. */
const PATCH_RATE = 1000
/** Colyseus's `ClientState.JOINED`. It keeps all that is sent to a client before then. */
const JOINED = 1
const SERVER_BUSY = 503

const logError = (error: unknown, roomId: string) => console.error(`Tickwise: in room ${roomId}:`, error)
const refusal = (code: number, message: string) => Object.assign(new Error(message), { code })

/** What a referee has asked to be told of one connection. */
interface Listeners {
  receive(bytes: Uint8Array): void
  closed(): void
}

/**
 * Makes a Colyseus room that carries packets for a referee, from the class `Room` of `@colyseus/core`. It lasts while any
 * seat is taken or kept, and tells its players when the server shuts down.
 */
export function defineRefereeRoom<Base extends new () => ColyseusRoom>(
  Room: Base,
  options: RefereeRoomOptions,
): Base {
  checkFunction("defineRefereeRoom: Colyseus's Room", Room)
  checkOptions('defineRefereeRoom', options, ['createReferee', 'maxRooms', 'onError'])
  const { createReferee, maxRooms = 100, onError = logError } = options
  checkFunction('defineRefereeRoom: createReferee', createReferee)
  checkFunction('defineRefereeRoom: onError', onError)
  checkInteger('defineRefereeRoom: maxRooms', maxRooms, 1)
  const rooms = new Set<object>()

  class RefereeRoom extends (Room as new () => ColyseusRoom) {
    override maxClients = MAX_CLIENTS
    override maxMessagesPerSecond = MAX_MESSAGES_PER_SECOND
    override patchRate = PATCH_RATE
    override autoDispose = false
    #referee: Referee | undefined
    readonly #listeners = new Map<RoomClient, Listeners>()
    #isPublic = false
    #isListed = false
    /** When it last had a connection or a kept seat, in milliseconds. */
    #usedAt = performance.now()
    #leavePulse = () => {}

    async onCreate(given: Record<string, unknown>) {
      if (rooms.size >= maxRooms) throw refusal(SERVER_BUSY, `the server is full: it has ${maxRooms} rooms`)
      rooms.add(this)
      const referee = await createReferee(this.roomId, given)
      this.#referee = referee
      this.#isListed = this.#isPublic = given[MATCHMAKING] === true
      await this.setPrivate(!this.#isListed)
      this.onMessageBytes(PACKET, (client, bytes) => {
        if (client.state === JOINED) this.#guard(() => this.#listeners.get(client)?.receive(bytes))
      })
      this.#usedAt = performance.now()
      this.#leavePulse = joinPulse(referee.loop.hz, (now) => this.#guard(() => this.#update(referee, now)))
    }

    onJoin(client: RoomClient, given?: Record<string, unknown>) {
      const referee = this.#referee as Referee
      if (given?.[MATCHMAKING] === true && !hasFreeSeat(referee)) throw refusal(NO_SEAT, 'the room is full')
      const socket = client.ref as { bufferedAmount?: number }
      const listeners: Listeners = { receive() {}, closed() {} }
      this.#listeners.set(client, listeners)
      referee.accept({
        send: (bytes) => (socket.bufferedAmount ?? 0) < MAX_BUFFERED && client.sendBytes(PACKET, bytes),
        onReceive: (receive) => Object.assign(listeners, { receive }),
        onClose: (closed) => Object.assign(listeners, { closed }),
        close: () => client.leave(),
        isLossless: true,
      })
      this.#list(referee)
    }

    onLeave(client: RoomClient) {
      const listeners = this.#listeners.get(client)
      this.#listeners.delete(client)
      this.#guard(() => listeners?.closed())
    }

    onBeforeShutdown() {
      this.#guard(() => this.#referee?.close('the server is shutting down'))
      this.#end()
    }

    onDispose() {
      rooms.delete(this)
      this.#leavePulse()
      this.#guard(() => this.#referee?.loop.dispose())
    }

    #update(referee: Referee, now: number) {
      if (this.clients.length > 0 || referee.seated.length > 0) this.#usedAt = now
      // Someone may be on their way, with a reservation.
      const isAbandoned = now - this.#usedAt > 1000 * this.seatReservationTimeout
      if (isAbandoned || referee.reason !== undefined) return this.#end()
      this.#list(referee)
      referee.update(now)
    }

    /** A full room is made private and not locked, since a player must be able to come back to it by its id. */
    #list(referee: Referee) {
      if (!this.#isPublic || this.#isListed === hasFreeSeat(referee)) return
      this.#isListed = !this.#isListed
      this.setPrivate(!this.#isListed).catch((error) => onError(error, this.roomId))
    }

    #end() {
      this.#leavePulse()
      this.disconnect().catch((error) => onError(error, this.roomId))
    }

    /** An uncaught error would make Colyseus shut down every room of the process. */
    #guard(work: () => void) {
      try {
        work()
      } catch (error) {
        onError(error, this.roomId)
      }
    }
  }
  return RefereeRoom as unknown as Base
}

const hasFreeSeat = ({ seated, seats }: Referee) => seated.length < seats.length
