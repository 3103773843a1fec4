import { parseParts } from './blocks'
import { blankComments } from './comments'
import { unwrapFence } from './fences'
import { takeFrontMatter } from './front-matter'
import { parseJson } from './json'
import type { HandoffDocument } from './model'
import { tidy } from './tidy'

// These bound the parser's work, which grows faster than its input on long or deeply nested lists.
const MAX_LINES = 5000
const MAX_CHARACTERS = 400_000
const MAX_LINE_LENGTH = 4000

export function parseDocument(path: string, text: string): HandoffDocument {
  const file = { path: path.replaceAll('\\', '/'), text }
  const lines = text.split('\n').map((line) => line.trimEnd())
  unwrapFence(lines)
  const json = parseJson(lines.join('\n'))
  if (json) return { ...file, ...json, isJson: true }

  const warnings: string[] = []
  if (/^\s*(?:\[\s*)?\{\s*"/.test(text))
    warnings.push('The file is not valid JSON. It was read as text.')
  const kept = withinLimits(lines, warnings)
  blankComments(kept)
  const frontMatter = takeFrontMatter(kept)
  return { ...file, isJson: false, frontMatter, root: parseParts(tidy(kept)), warnings }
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
