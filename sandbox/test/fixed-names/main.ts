import { createRenderer } from '@tickwise/render-pixi'
import { Sprite } from 'pixi.js'
import { app, texture } from './app.js'
import { Crate, loop } from './game.js'

// main.ts: the presentation
const renderer = createRenderer(loop, app)
renderer.defineView([Crate], () => new Sprite({ texture, anchor: 0.5 }))
loop.start()
