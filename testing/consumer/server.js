// Runs the game in Node's main thread and in a worker thread, with no Pixi.
import { once } from 'node:events'
import { isMainThread, parentPort, Worker } from 'node:worker_threads'
import { simulate } from './game.js'

if (isMainThread) {
  const [inWorker] = await once(new Worker(new URL(import.meta.url)), 'message')
  console.log(JSON.stringify({ inMain: simulate(), inWorker }))
} else parentPort.postMessage(simulate())
