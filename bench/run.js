// pnpm bench [suite] [arguments]. The default suite is physics.
import { readdirSync } from 'node:fs'

const suites = readdirSync(new URL('./suites', import.meta.url))
  .filter((file) => !file.endsWith('-page.js'))
  .map((file) => file.replace(/\.js$/, ''))

const args = process.argv.slice(2).filter((arg) => arg !== '--')
const suite = suites.includes(args[0]) ? args.shift() : 'physics'
try {
  await (await import(`./suites/${suite}.js`)).run(args)
} catch (error) {
  console.error(`${error.stack}\n\nThe suites are: ${suites.join(', ')}.`)
  process.exitCode = 1
}
