// Serves the sandbox on loopback, straight from the packages' source, and reloads the page when a file changes.
import { context } from 'esbuild'
import { options } from './bundle.js'

const HOST = '127.0.0.1'
const RELOAD = "new EventSource('/esbuild').addEventListener('change', () => location.reload())"

function quit(message) {
  console.error(message)
  process.exit(1)
}

// Without PORT, esbuild takes the first free one from 8000 up.
const { PORT } = process.env
const port = PORT ? Number(PORT) : undefined
if (PORT && !(/^\d+$/.test(PORT) && port <= 65_535)) {
  quit(`PORT must be a whole number from 0 to 65535, not "${PORT}".`)
}

const bundler = await context({ ...options, write: false, sourcemap: true, footer: { js: RELOAD } })
await bundler.watch()
const server = await bundler
  .serve({ host: HOST, port })
  .catch((error) => quit(`The sandbox cannot be served (${error.message}). Set PORT to a free port.`))
console.log(`The sandbox is at http://${HOST}:${server.port}/`)
