import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { onTestFinished, vi } from 'vitest'

export const until = (check, timeout = 40_000) => vi.waitUntil(check, { timeout, interval: 50 })

/** Starts a program for the rest of the test, and waits until it prints something. */
export async function startProgram(program, args, ready, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } })
  const exit = once(child, 'exit')
  onTestFinished(async () => {
    child.kill('SIGKILL')
    await exit
  })
  const running = { output: '' }
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      running.output += text
    })
  }
  await until(() => ready.test(running.output) || child.exitCode !== null)
  if (child.exitCode !== null) throw new Error(running.output)
  return running
}

/** Runs the football server as its command does, on a free port. */
export async function startServer(env = {}) {
  const main = fileURLToPath(new URL('../server/main.js', import.meta.url))
  const address = /at (http:\S+)\/football\//
  const server = await startProgram(process.execPath, [main], address, { PORT: '0', REDIS_URL: '', ...env })
  return Object.assign(server, { origin: server.output.match(address)[1] })
}
