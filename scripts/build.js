// Builds the published packages, in import order, and then the sandbox's static files.
import { join } from 'node:path'
import { buildKernel } from '../packages/physics-systems/build/build-kernel.js'
import { buildSandbox } from '../sandbox/bundle.js'
import { compile } from './compile.js'
import { packageNames, root } from './workspace.js'

await buildKernel()
for (const name of packageNames) {
  await compile(join(root, 'packages', name))
  console.log(`built @tickwise/${name}`)
}
await buildSandbox()
console.log('built the sandbox')
