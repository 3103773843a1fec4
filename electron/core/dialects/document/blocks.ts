import type { List, ListItem, Nodes, Paragraph, RootContent, TableRow } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { toString } from 'mdast-util-to-string'
import { gfm } from 'micromark-extension-gfm'
import type { Item } from '../../../../shared/models/handoff'
import type { Block, Entry, Part, Row } from './model'
import { newPart } from './outline'
import type { TidyLine } from './tidy'

/**
 * Items keep their inline Markdown as written, so only blocks are parsed. That also avoids the
 * inline rules that take quadratic time. Indented text is prose far more often than code.
 */
const UNUSED_RULES = [
  ...['attention', 'autolink', 'characterEscape', 'characterReference', 'codeIndented', 'codeText'],
  ...['definition', 'hardBreakEscape', 'htmlFlow', 'htmlText', 'labelEnd', 'labelStartImage'],
  ...['labelStartLink', 'strikethrough', 'emailAutolink', 'protocolAutolink', 'wwwAutolink'],
  ...['gfmFootnoteDefinition', 'gfmFootnoteCall', 'gfmPotentialFootnoteCall'],
]

const lineOf = (node: Nodes): number => node.position?.start.line ?? 1

export function parseParts(lines: TidyLine[]): Part {
  const tree = fromMarkdown(lines.map(({ text }) => text).join('\n'), {
    extensions: [gfm(), { disable: { null: UNUSED_RULES } }],
    mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
  })
  const root = newPart('', 0, 1)
  const open = [root]
  for (const node of tree.children) {
    const depth = lines[lineOf(node) - 1]?.depth
    renumber(node, lines)
    if (node.type !== 'heading') {
      open.at(-1)?.blocks.push(...blocksOf(node, false))
      continue
    }
    const part = newPart(toString(node).replaceAll('\n', ' '), depth ?? node.depth, lineOf(node))
    while ((open.at(-1)?.depth ?? 0) >= part.depth) open.pop()
    open.at(-1)?.parts.push(part)
    open.push(part)
  }
  return root
}

/** Points each node at its line in the file, in place of its line in the tidied text. */
function renumber(node: Nodes, lines: TidyLine[]): void {
  const line = lines[lineOf(node) - 1]?.line ?? 1
  if (node.position) node.position = { ...node.position, start: { line, column: 1 } }
  if ('children' in node) for (const child of node.children) renumber(child, lines)
}

function blocksOf(node: RootContent, quoted: boolean): Block[] {
  switch (node.type) {
    case 'paragraph':
      return [{ kind: 'paragraph', lines: linesOf(node), quoted }]
    case 'heading':
      return [{ kind: 'paragraph', lines: [{ text: toString(node), line: lineOf(node) }], quoted }]
    case 'list':
      return [{ kind: 'list', entries: entriesOf(node), ordered: node.ordered === true }]
    case 'table': {
      const [header, ...rows] = node.children.map(rowOf)
      return header ? [{ kind: 'table', header, rows }] : []
    }
    case 'code': {
      const text = node.value.replace(/^\n+/, '')
      const line = lineOf(node) + 1 + node.value.length - text.length
      return [{ kind: 'code', text, language: node.lang ?? '', line }]
    }
    case 'blockquote':
      return node.children.flatMap((child) => blocksOf(child, true))
    case 'thematicBreak':
      return [{ kind: 'rule' }]
    default:
      return []
  }
}

function linesOf(node: Paragraph): Item[] {
  return node.children
    .map((child) => (child.type === 'break' ? '\n' : toString(child)))
    .join('')
    .split('\n')
    .map((text, at) => ({ text: text.trim(), line: lineOf(node) + at }))
}

const rowOf = (row: TableRow): Row => ({
  cells: row.children.map((cell) => toString(cell).trim().replaceAll('\\|', '|')),
  line: lineOf(row),
})

const entriesOf = (list: List): Entry[] => list.children.map(entryOf)

function entryOf(item: ListItem): Entry {
  const texts: string[] = []
  const children: Entry[] = []
  for (const block of item.children.flatMap((child) => blocksOf(child, false))) {
    if (block.kind === 'list') children.push(...block.entries)
    if (block.kind === 'paragraph') texts.push(...block.lines.map(({ text }) => text))
    if (block.kind === 'code') texts.push(inlineCode(block.text))
  }
  return { text: joinLines(texts), line: lineOf(item), checked: item.checked ?? null, children }
}

/** Chinese and Japanese wrap without a space. */
export function joinLines(lines: string[]): string {
  return lines
    .filter(Boolean)
    .join('\n')
    .replace(/(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff])/g, '')
    .replaceAll('\n', ' ')
}

const MAX_INLINE_COMMANDS = 3

/** A short fenced block as code spans. A longer one is a listing, and states nothing. */
export function inlineCode(code: string): string {
  const lines = code
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !/^(?:#|\/\/)/.test(line))
  if (lines.length > MAX_INLINE_COMMANDS) return ''
  return lines.map((line) => (line.includes('`') ? `\`\` ${line} \`\`` : `\`${line}\``)).join(', ')
}
