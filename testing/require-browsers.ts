import { chromiumPath, firefoxPath, jscPath, redisPath } from './find-program.js'

const programs = [
  { path: chromiumPath, name: 'Chromium', debian: 'chromium', variable: 'CHROMIUM_PATH' },
  { path: firefoxPath, name: 'Firefox', debian: 'firefox-esr', variable: 'FIREFOX_PATH' },
  { path: jscPath, name: 'JavaScriptCore', debian: 'libjavascriptcoregtk-4.0-bin', variable: 'JSC_PATH' },
  { path: redisPath, name: 'Redis', debian: 'redis-server', variable: 'REDIS_SERVER_PATH' },
]

/** Says which tests cannot run on this machine. In CI, a missing browser, engine or server is a failure. */
export default function requireBrowsers(): (() => void) | undefined {
  const problems = programs
    .filter(({ path }) => !path)
    .map(
      ({ name, debian, variable }) =>
        `No ${name} was found. Install it (on Debian: apt-get install ${debian}), or set ${variable}.`,
    )
    .join('\n')
  if (!problems) return undefined
  if (process.env.CI === 'true') throw new Error(`CI must run every test.\n${problems}`)
  return () => console.warn(`\nSkipped the tests that need these:\n${problems}\n`)
}
