// Bundlers cannot drop a class's unused accessors, so the build leaves out those that the game's side never names.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** The source files under a folder as one text, without those that are generated. */
export function readSource(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => /\.[jt]s$/.test(name) && !name.includes('generated'))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n')
}

/** The fields that the kernel's source declares and the game's side names. */
export function fieldsInUse(kernelSource, gameSource) {
  const named = new Set(gameSource.match(/\w+/g))
  return kernelSource.match(/\w+(?=!:)/g).filter((field) => named.has(field))
}
