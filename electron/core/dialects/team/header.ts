// An inbox reads many files, so this takes their first lines and loads no Markdown parser.
import { findField } from '../document/fields'
import { fold, splitLabel } from '../document/inline'
import type { Field } from '../document/model'
import { readPeople } from '../values/people'
import { unescape } from './escapes'

export interface TeamHeader {
  topic: string | null
  author: string | null
  recipients: string[]
  project: string | null
}

const MAX_LINES = 60
const MAX_LINE_LENGTH = 1000
const TITLE = /^#{1,2} *(?:\*\*)?handoff(?:\*\*)? ?[:：—–-] ?(.+)/i

export function readHeader(text: string): TeamHeader {
  const lines = text
    .split('\n', MAX_LINES)
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replaceAll('\u00a0', ' ').trim())
  const end = lines.findIndex((line) => line.startsWith('##') && !TITLE.test(line))
  const head = end === -1 ? lines : lines.slice(0, end)
  const fields = head.flatMap((line, at) => fieldAt(head, at) ?? [])
  const value = (...keys: string[]): string | undefined => findField(fields, ...keys)?.value
  const title = head.map((line) => TITLE.exec(line)?.[1]).find(Boolean)
  const heading = head.find((line) => line.startsWith('# '))?.slice(2)
  return {
    topic: unescape(title ?? value('topic') ?? heading ?? '').trim() || null,
    ...readPeople(value('author', 'from'), value('to', 'for', 'addressed to')),
    project: unescape(value('project') ?? '') || null,
  }
}

/** `**Key**: value` and `key: value` alike. In front matter a list may follow the key. */
function fieldAt(lines: readonly string[], at: number): Field | null {
  const split = splitLabel((lines[at] ?? '').replace(/^[-*] /, ''))
  if (!split) return null
  const below = split.value === '' ? lines.slice(at + 1) : []
  const listEnd = below.findIndex((line) => !line.startsWith('- '))
  const members = below.slice(0, listEnd === -1 ? undefined : listEnd).map((line) => line.slice(2))
  const value = (split.value || members.join(', ')).replace(/^(["'])(.*)\1$/, '$2')
  return { key: fold(split.label), value, line: at + 1 }
}
