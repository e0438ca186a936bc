// Does the job that the address names, and prints its result or its error. It runs as the page's own script,
// because code that a test evaluates is exempt from the page's policy.
import { draw } from '../consumer/draw.js'
import { simulate } from '../consumer/game.js'

const jobs = { simulate, webgl: () => draw('webgl'), webgpu: () => draw('webgpu') }

const output = document.createElement('output')
try {
  output.textContent = JSON.stringify(await jobs[location.search.slice(1)]())
} catch (error) {
  output.textContent = JSON.stringify({ error: error.message })
}
document.body.append(output)
