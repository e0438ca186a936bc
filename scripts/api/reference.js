// Lays the API out as Markdown, with a line or two for each member.
import GithubSlugger from 'github-slugger'
import ts from 'typescript'
import { entryPoints } from '../workspace.js'
import { commentOf, membersOf, textOf } from './surface.js'

const NOTICE = '<!-- Generated from the doc comments by `npm run api`. Edit those, not this page. -->'

const isValue = ({ nodes: [node] }) => ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)
const byName = (a, b) => a.name.localeCompare(b.name, 'en')

const SECTIONS = [
  { title: 'Functions', holds: (item) => item.exported && isValue(item) },
  { title: 'Types', holds: (item) => item.exported && !isValue(item) },
  { title: 'Parts of those, not exported', holds: (item) => !item.exported },
]

function describeMember(member) {
  const signature = textOf(member)
  const code = signature.includes('`') ? `\`\` ${signature} \`\`` : `\`${signature}\``
  const comment = commentOf(member).replace(/\s+/g, ' ')
  return `- ${code}${comment && `<br>${comment}`}`
}

function describeDeclaration(node) {
  const members = membersOf(node)
  const whole = `${ts.isVariableDeclaration(node) ? 'const ' : ''}${textOf(node)}`
  const signature =
    members.length > 0 ? whole.slice(0, whole.lastIndexOf(`{ ${members.map(textOf).join('; ')}`)) : whole
  const saysOnlyItsName = /^interface \w+ $/.test(signature)
  return [
    !saysOnlyItsName && `\`\`\`ts\n${signature.replace(/ (= )?$/, '')}\n\`\`\``,
    commentOf(node),
    members.map(describeMember).join('\n'),
  ]
}

/** The page of each entry point, by its path. */
export function createReference(surface) {
  const anchors = new Map()
  const pages = entryPoints.map((entryPoint) => {
    const own = surface.filter((item) => item.entryPoint === entryPoint).sort(byName)
    const sections = SECTIONS.map(({ title, holds }) => ({ title, items: own.filter(holds) }))
    const slugger = new GithubSlugger()
    for (const item of sections.flatMap(({ items }) => items)) anchors.set(item, slugger.slug(item.name))
    return { entryPoint, sections: sections.filter(({ items }) => items.length > 0) }
  })

  return new Map(
    pages.map(({ entryPoint, sections }) => {
      const pageOf = (item) => (item.entryPoint === entryPoint ? '' : `${item.entryPoint.slug}.md`)
      const links = (items) =>
        [...items].map((item) => `[${item.name}](${pageOf(item)}#${anchors.get(item)})`).join(', ')
      const describe = (item) => [
        `### ${item.name}`,
        ...item.nodes.flatMap(describeDeclaration),
        item.uses.size > 0 && `See ${links(item.uses)}.`,
      ]
      const paragraphs = [
        NOTICE,
        `# \`${entryPoint.specifier}\``,
        ...sections
          .filter(({ items }) => items[0].exported)
          .map(({ title, items }) => `**${title}:** ${links(items)}`),
        ...sections.flatMap(({ title, items }) => [`## ${title}`, ...items.flatMap(describe)]),
      ]
      return [`docs/api/${entryPoint.slug}.md`, `${paragraphs.filter(Boolean).join('\n\n')}\n`]
    }),
  )
}
