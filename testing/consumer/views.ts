// The renderer in Node, where it places views and draws nothing.
import { createRenderer } from '@tickwise/render-pixi'
import { Container } from 'pixi.js'
import { createGame } from './game.js'

const { loop, Puck, puck } = createGame()
const renderer = createRenderer(loop, { stage: new Container(), screen: { width: 256, height: 192 } })
renderer.defineView([Puck], () => new Container())
loop.frame(0)
loop.frame(50)
console.log(JSON.stringify(renderer.viewOf(puck)?.x))
