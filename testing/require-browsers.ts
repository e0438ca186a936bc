import { chromiumPath } from './find-program.js'

/** Says which tests cannot run on this machine. In CI, a missing browser is a failure. */
export default function requireBrowsers(): (() => void) | undefined {
  if (chromiumPath) return undefined
  const cure = 'Install Chromium or Chrome (on Debian: apt-get install chromium), or set CHROMIUM_PATH.'
  if (process.env.CI === 'true') throw new Error(`No Chromium was found, and CI must run every test. ${cure}`)
  return () => console.warn(`\nSkipped every *.browser.test.ts file: no Chromium was found. ${cure}\n`)
}
