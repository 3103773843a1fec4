import { parseParts } from './blocks'
import { unwrapFence } from './fences'
import { takeFrontMatter } from './front-matter'
import type { HandoffDocument } from './model'
import { blankComments, tidy } from './tidy'

// These bound the parser's work, which grows faster than its input on long or deeply nested lists.
const MAX_LINES = 5000
const MAX_CHARACTERS = 400_000
const MAX_LINE_LENGTH = 4000

export function parseDocument(
  path: string,
  text: string,
  isKnownHeading: (key: string) => boolean,
): HandoffDocument {
  const lines = text.split('\n').map((line) => line.trimEnd())
  unwrapFence(lines)
  const json = jsonOf(lines.join('\n').trim())
  const warnings: string[] = []
  const kept = json === undefined ? withinLimits(lines, warnings) : []
  blankComments(kept)
  const frontMatter = takeFrontMatter(kept)
  const root = parseParts(tidy(kept, isKnownHeading))
  return { path: path.replaceAll('\\', '/'), text, json, frontMatter, root, warnings }
}

function jsonOf(text: string): unknown {
  if (!/^[{[]/.test(text)) return undefined
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function withinLimits(lines: string[], warnings: string[]): string[] {
  const kept: string[] = []
  let characters = 0
  for (const line of lines) {
    if (kept.length === MAX_LINES || characters > MAX_CHARACTERS) {
      warnings.push(`The file is very long. Its fields come from the first ${kept.length} lines.`)
      break
    }
    const cut = line.slice(0, MAX_LINE_LENGTH)
    kept.push(cut.replace(/[\u00a0\u202f\u3000]/g, ' ').replace(/[\u200b\ufeff]/g, ''))
    characters += cut.length
  }
  return kept
}
