import { stripVTControlCharacters } from 'node:util'
import { parseParts } from './blocks'
import { blankComments } from './comments'
import { unwrapFence } from './fences'
import { takeFrontMatter } from './front-matter'
import { parseJson } from './json'
import type { HandoffDocument } from './model'
import { tidy } from './tidy'

// These bound the parser's work, which grows faster than its input on long or deeply nested lists.
const MAX_LINES = 3000
const MAX_CHARACTERS = 250_000
const MAX_LINE_LENGTH = 4000
const MAX_TABLE_COLUMNS = 30

/** Opens the warning about a file that was read only in part. */
export const TOO_LONG = 'The file is very long.'

export function parseDocument(path: string, text: string): HandoffDocument {
  const file = { path: path.replaceAll('\\', '/'), text }
  const lines = withoutCommonIndent(text.split('\n').map((line) => line.trimEnd()))
  unwrapFence(lines)
  const json = parseJson(lines.join('\n'))
  if (json) return { ...file, ...json, isJson: true }

  const warnings: string[] = text.trim() === '' ? ['The file is empty.'] : []
  if (/^\s*(?:\[\s*)?\{\s*"/.test(text))
    warnings.push('The file is not valid JSON. It was read as text.')
  const kept = withinLimits(lines, warnings)
  blankComments(kept)
  const frontMatter = takeFrontMatter(kept)
  return { ...file, isJson: false, frontMatter, root: parseParts(tidy(kept)), warnings }
}

/** Text copied from a terminal is often indented as a whole. */
function withoutCommonIndent(lines: string[]): string[] {
  const indent = lines.reduce(
    (least, line) => (line === '' ? least : Math.min(least, line.search(/\S/))),
    Infinity,
  )
  return lines.map((line) => line.slice(indent))
}

function withinLimits(lines: string[], warnings: string[]): string[] {
  const kept: string[] = []
  let characters = 0
  for (const line of lines) {
    if (kept.length === MAX_LINES || characters > MAX_CHARACTERS) {
      warnings.push(`${TOO_LONG} Its fields and claims come from the first ${kept.length} lines.`)
      break
    }
    const cut = stripVTControlCharacters(line.slice(0, MAX_LINE_LENGTH))
      .split('|', MAX_TABLE_COLUMNS + 2)
      .join('|')
    kept.push(cut.replace(/[\u00a0\u202f\u3000]/g, ' ').replace(/[\u200b\ufeff]/g, ''))
    characters += cut.length
  }
  return kept
}
