import { isScalar, isSeq, parseDocument } from 'yaml'
import { fold } from './inline'
import type { Field } from './model'

const MAX_LINES = 200
const MAX_VALUE_LENGTH = 4000
const KEY_LINE = /^([\p{L}_][\p{L}\p{N}_ -]{0,40}):(?:\s+(.*))?$/u

/** Reads the front matter and blanks its lines. Each key is parsed alone, so a bad one costs no other. */
export function takeFrontMatter(lines: string[]): Field[] {
  // A comment or a line of chat may stand above it.
  const start = lines.slice(0, 8).findIndex((line) => /^(?:---$|#)/.test(line))
  if (lines[start] !== '---') return []
  const rest = lines.slice(start + 1, start + MAX_LINES)
  const length = rest.findIndex((line) => line === '---' || line === '...')
  const body = rest.slice(0, Math.max(length, 0))
  if (!KEY_LINE.test(body.find((line) => line !== '' && !line.startsWith('#')) ?? '')) return []
  if (body.some((line) => /^(?:##|\*\*)/.test(line))) return []

  const starts = body.flatMap((line, at) => (KEY_LINE.test(line) ? [at] : []))
  lines.fill('', start, start + length + 2)
  return starts.map((at, nth) => {
    const [, key = '', written = ''] = KEY_LINE.exec(body[at] ?? '') ?? []
    const value = valueOf(body.slice(at, starts[nth + 1]).join('\n'), key) ?? written
    return { key: fold(key), value: value.trim(), line: start + at + 2 }
  })
}

/** A list comes back as one line for each member. */
function valueOf(source: string, key: string): string | null {
  // Unquoted prose is taken as written: YAML would cut "Fix #12" at the hash.
  if (/^[^:]+: +[^\s"'[|>].*$/.test(source.trimEnd()) || source.length > MAX_VALUE_LENGTH)
    return null
  // The failsafe schema keeps a commit such as 1234e56 a string.
  const parsed = parseDocument(source, { schema: 'failsafe', logLevel: 'silent' })
  if (parsed.errors.length > 0) return null
  const value: unknown = parsed.get(key)
  if (typeof value === 'string') return value
  return isSeq(value) ? value.items.filter(isScalar).map(String).join('\n') : null
}
