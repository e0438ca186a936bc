// The entry point under Node. It defines `navigator` before Pixi loads.
import './navigator.js'

export * from '../index.js'
