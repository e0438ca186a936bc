// `npm run tarballs -- <folder>`: packs the packages into a folder, from which a game can install them.
import { resolve } from 'node:path'
import { packPackages } from './pack.js'

// npm runs a script in the root, and says in INIT_CWD where the command was typed.
const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? '.')
console.log(packPackages(folder).join('\n'))
