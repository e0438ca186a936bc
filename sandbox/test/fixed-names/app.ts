import { Application, Graphics } from 'pixi.js'

export const app = new Application()
await app.init({ width: 240, height: 240, background: 'black', preserveDrawingBuffer: true })
document.body.append(app.canvas)

export const texture = app.renderer.generateTexture(new Graphics().rect(0, 0, 32, 32).fill('white'))
