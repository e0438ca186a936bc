import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The program named by the environment variable if it is set, or else the first candidate that exists. */
export function findProgram(variable: string, candidates: string[]): string | undefined {
  const chosen = process.env[variable]
  if (chosen) return existsSync(chosen) ? chosen : undefined
  const folders = (process.env.PATH ?? '').split(delimiter)
  return candidates
    .flatMap((name) => (/[\\/]/.test(name) ? [name] : folders.map((folder) => join(folder, name))))
    .find((path) => existsSync(path))
}

export const chromiumPath = findProgram('CHROMIUM_PATH', [
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
])

export const firefoxPath = findProgram('FIREFOX_PATH', [
  'firefox-esr',
  'firefox',
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
])

/** The shell of JavaScriptCore, Safari's engine. */
export const jscPath = findProgram('JSC_PATH', [
  'jsc',
  '/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc',
])

export const redisPath = findProgram('REDIS_SERVER_PATH', ['redis-server'])
