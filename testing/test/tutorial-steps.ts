// Reads docs/tutorial.md as the instructions that it is.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../scripts/workspace.js'

export interface Step {
  text: string
  /** The lines of its `sh` blocks. */
  commands: string[]
  /** Writes, or adds to, the file that each of its other blocks names in its first line. */
  writeFiles(project: string): void
}

function readStep(text: string): Step {
  const blocks = [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, code]) => ({
    language,
    code,
  }))
  return {
    text,
    commands: blocks.flatMap(({ language, code }) => (language === 'sh' ? code.trim().split('\n') : [])),
    writeFiles(project) {
      for (const { code } of blocks.filter(({ language }) => language !== 'sh')) {
        const [, file, continued] = code.match(/^(?:\/\/|<!--) (\w+\.\w+)(, continued)?/) ?? []
        if (!file) throw new Error(`This block of the tutorial names no file:\n${code}`)
        const write = continued ? appendFileSync : writeFileSync
        write(join(project, file), code)
      }
    },
  }
}

/** The numbered sections, in order. */
export const steps = readFileSync(join(root, 'docs/tutorial.md'), 'utf8')
  .split(/^## \d+\. /m)
  .slice(1)
  .map(readStep)
