// Runs the game in the page and in a worker, draws it, and prints what it found.
import { draw } from './draw.js'
import { simulate } from './game.js'

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
const inWorker = await new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data)
  worker.onerror = ({ message }) => reject(new Error(message))
})
const output = document.createElement('output')
output.textContent = JSON.stringify({ inMain: simulate(), inWorker, picture: await draw('webgl') })
document.body.append(output)
