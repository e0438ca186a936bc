// Checks that every relative link and image in the READMEs and the manual leads to a file, and to a heading if it names one.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import GithubSlugger from 'github-slugger'
import MarkdownIt from 'markdown-it'
import { conclude, markdownPages, root } from './workspace.js'

const markdown = new MarkdownIt({ html: true })

function readPage(path) {
  const tokens = markdown.parse(readFileSync(path, 'utf8'), {})
  const slugger = new GithubSlugger()
  const headings = tokens.filter((_, index) => tokens[index - 1]?.type === 'heading_open')
  const titleOf = ({ children }) => children.map(({ content }) => content).join('')
  const inline = tokens.flatMap(({ children }) => children ?? [])
  return {
    anchors: headings.map((heading) => slugger.slug(titleOf(heading))),
    links: inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []),
  }
}

const pages = new Map(
  markdownPages().map((page) => [join(root, page), { page, ...readPage(join(root, page)) }]),
)
const problems = []
let count = 0
for (const [path, { page, links }] of pages) {
  for (const link of links.filter((link) => !/^[a-z]+:/.test(link))) {
    const [file, anchor] = link.split('#').map(decodeURIComponent)
    const target = file ? join(dirname(path), file) : path
    if (!existsSync(target)) problems.push(`${page}: ${link} leads to no file`)
    else if (anchor && pages.get(target)?.anchors.includes(anchor) === false) {
      problems.push(`${page}: ${link} leads to no heading`)
    }
    count++
  }
}
conclude(problems, `${count} links resolve`)
