export const MAX_PLAYERS = 8
/** In ticks. */
export const MAX_INPUT_DELAY = 10
export const MAX_PREDICTION = 120
/** The most bytes in a packet from a player. Most have under a hundred. */
export const MAX_PACKET = 16_384
/** Milliseconds. A longer gap between updates is this machine's own hitch, and counts against no one. */
export const MAX_GAP = 250

/** How many ticks of input a player can have beyond the last that it knows everyone's input for. */
export const reachOf = (maxPrediction: number): number => maxPrediction + MAX_INPUT_DELAY
