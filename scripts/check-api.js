// Compares the committed API reports and API reference with the last build, or with --update writes them.
// Either way it fails on anything public that has no doc comment. The API may change: the reports are there so that
// each change is seen, and a break gets its upgrade step (see the promises in docs/releasing.md).
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createReference } from './api/reference.js'
import { createReports } from './api/report.js'
import { commentOf, membersOf, readSurface, sourceOf } from './api/surface.js'
import { conclude, entryPoints, root } from './workspace.js'

const update = process.argv.includes('--update')
const surface = readSurface()
const files = new Map([...createReports(join(root, 'scripts/generated')), ...createReference(surface)])
const problems = []

/** Lists what a report used to declare and no longer does, which is where a program may break. */
function showPossibleBreaks(file, before, after) {
  const kept = new Set(after.split('\n'))
  const gone = before.split('\n').filter((line) => !kept.has(line) && !/^\s*(\/\/|import )/.test(line))
  if (gone.length === 0) return
  console.log(`Gone from ${file}, or changed:\n${gone.map((line) => `  ${line.trim()}`).join('\n')}`)
  console.log('If that breaks a program that follows the docs, give the upgrade step in a changeset.\n')
}

for (const [file, text] of files) {
  const path = join(root, file)
  const committed = existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : ''
  if (committed === text) continue
  if (file.endsWith('.api.md') && committed) showPossibleBreaks(file, committed, text)
  if (update) {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  } else {
    problems.push(`${file} differs from the source. Run npm run api, read the diff, and commit it.`)
  }
}

for (const { name, exported, nodes } of surface) {
  for (const node of nodes) {
    const bareMembers = membersOf(node).filter((member) => !commentOf(member))
    const names = bareMembers.map((member) => `${name}.${member.name?.getText() ?? '()'}`)
    if (exported && !commentOf(node)) names.unshift(name)
    if (names.length > 0) problems.push(`${sourceOf(node)}: no doc comment on ${names.join(', ')}`)
  }
}

for (const entryPoint of entryPoints) {
  const names = surface
    .filter((item) => item.entryPoint === entryPoint && !item.exported)
    .map(({ name }) => name)
  if (names.length > 0)
    console.log(`${entryPoint.specifier} uses but does not export: ${names.sort().join(', ')}`)
}

conclude(problems, `${files.size} API reports and reference pages are up to date`)
