// Reads what a user can reach from the entry points, out of the declarations of the last build.
import { join, relative } from 'node:path'
import ts from 'typescript'
import { entryPoints, root } from '../workspace.js'

const printer = ts.createPrinter({ removeComments: true })

/** A declaration on one line, with no comments, modifiers of export or closing semicolon. */
export function textOf(node) {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/\s+/g, ' ')
    .replace(/^(export )?(declare )?|;$/g, '')
    .replace('#private; ', '')
    .replaceAll('; }', ' }')
    .replace(/import\(.*?\)\./g, '')
}

/** The text of a declaration's doc comment, or ''. */
export function commentOf(node) {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc)?.getText() ?? ''
  return comment.replace(/^\/\*\*|\*\/$|^ *\* ?(?!\/)/gm, '').trim()
}

/** The public members of an interface, a class, or an alias of an object type. */
export function membersOf(node) {
  const { members = [] } = ts.isTypeAliasDeclaration(node) ? node.type : node
  return members.filter(({ name }) => !name || !ts.isPrivateIdentifier(name))
}

/** The source file that a declaration was built from. */
export const sourceOf = (node) =>
  relative(root, node.getSourceFile().fileName).replace(/dist(.*)\.d\.ts$/, 'src$1.ts')

/**
 * One item for each export, and for each declaration of ours that an export mentions but no entry point exports:
 * `{ name, entryPoint, exported, nodes, uses }`. An overloaded function has several nodes, and `uses` is of items.
 */
export function readSurface() {
  const files = entryPoints.map(({ types }) => join(root, types))
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, types: [] })
  const checker = program.getTypeChecker()
  const original = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const items = new Map()

  function add(symbol, name, entryPoint, exported) {
    if (!items.has(symbol)) {
      items.set(symbol, { name, entryPoint, exported, nodes: symbol.declarations, uses: new Set() })
    }
    return items.get(symbol)
  }

  function isOursAndTopLevel(node) {
    const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node
    return statement.parent && ts.isSourceFile(statement.parent) && !sourceOf(node).includes('node_modules')
  }

  function findUses(item, node) {
    const mention = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)
    const symbol = mention && original(mention)
    if (symbol?.declarations?.every(isOursAndTopLevel) && items.get(symbol) !== item) {
      item.uses.add(add(symbol, symbol.name, item.entryPoint, false))
    }
    ts.forEachChild(node, (child) => findUses(item, child))
  }

  entryPoints.forEach((entryPoint, index) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(files[index]))
    for (const symbol of checker.getExportsOfModule(module))
      add(original(symbol), symbol.name, entryPoint, true)
  })
  // The map grows while it is walked.
  for (const item of items.values()) for (const node of item.nodes) findUses(item, node)
  return [...items.values()]
}
