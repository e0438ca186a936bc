import { Room } from '@colyseus/core'

/** Seconds. A page that is compiling shaders on a slow machine can be silent for a while. */
const TIMEOUT = 15

/** Makes the Colyseus room for what `loadGame` returned. It carries bytes; the rules are the referee's. */
export const defineFootballRoom = ({ createFootball, createReferee, build, PACKET }) =>
  class FootballRoom extends Room {
    maxClients = 2
    #game = createFootball()
    #referee = createReferee(this.#game.history, {
      build,
      timeout: TIMEOUT,
      // As JSON, since the reason may be the player's own words.
      onLeave: (player, reason) => this.#log(`player ${player} is out: ${JSON.stringify(reason)}`),
      onDesync: ({ player, tick }) => this.#log(`player ${player} desynced at tick ${tick}`),
    })

    onCreate() {
      this.onMessageBytes(PACKET, (client, bytes) => client.userData?.receive(bytes))
      this.setSimulationInterval(() => this.#referee.update(performance.now()), 1000 * this.#game.loop.dt)
    }

    onJoin(client) {
      const link = { player: undefined, isOpen: true, receive() {} }
      client.userData = link
      link.player = this.#referee.accept({
        send: (bytes) => client.sendBytes(PACKET, bytes),
        onReceive(receive) {
          link.receive = receive
        },
        close() {
          link.isOpen = false
          client.leave()
        },
      })
    }

    onLeave({ userData: link }) {
      // If the referee closed it, the seat may be someone else's by now.
      if (link?.isOpen) this.#referee.drop(link.player, 'the connection closed')
    }

    /** A fault in one game ends that room, and no other. */
    onUncaughtException(error) {
      this.#log(error.stack)
      this.#referee.close('the game failed on the server')
    }

    onDispose() {
      this.#game.loop.dispose()
    }

    #log(text) {
      console.log(`Room ${this.roomId}: ${text}`)
    }
  }
