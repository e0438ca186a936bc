import type { Scene } from '../scene.js'
import { present } from './presentation/present.js'
import { createGame, type Game } from './simulation/create-game.js'

export const game: Scene<Game> = {
  id: 'game',
  title: 'Windup',
  caption:
    'A platformer in which any mistake can be rewound. The lab works on it too: slow it down, scrub it, or download the run as a replay.',
  tool: 'Play',
  simulate: createGame,
  present,
}
