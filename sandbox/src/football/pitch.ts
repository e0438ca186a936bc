/** In world units. The centre spot is the origin, and the goals are at the ends of the x axis. */
export const PITCH = { length: 960, width: 560, goalWidth: 190, goalDepth: 56 }
export const PLAYER_RADIUS = 24
export const BALL_RADIUS = 14

/** The sign of x in a player's own half. */
export const sideOf = (player: number): number => (player === 0 ? -1 : 1)

const { length, width, goalWidth, goalDepth } = PITCH
const THICKNESS = 100

/** Boxes: the touchlines, the goal lines on either side of the goals, and the backs of the nets. */
export const walls = [-1, 1].flatMap((sign) => [
  { x: 0, y: (sign * (width + THICKNESS)) / 2, width: length + 2 * THICKNESS, height: THICKNESS },
  { x: sign * ((length + THICKNESS) / 2 + goalDepth), y: 0, width: THICKNESS, height: width },
  ...[-1, 1].map((flank) => ({
    x: (sign * (length + THICKNESS)) / 2,
    y: (flank * (width + goalWidth)) / 4,
    width: THICKNESS,
    height: (width - goalWidth) / 2,
  })),
])
