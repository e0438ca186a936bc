// The entry point under Node. The order of these two lines is what it is for.
import './navigator.js'

export * from '../index.js'
