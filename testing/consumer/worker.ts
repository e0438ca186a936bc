import { simulate } from './game.js'

postMessage(simulate())
