/** The names that the page and the Colyseus server agree on: of the kind of room, and of its one type of message. */
export const ROOM_NAME = 'football'
export const PACKET = 0
