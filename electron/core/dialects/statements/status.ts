import { labelRole } from '../vocabulary/headings'
import type { Role } from '../vocabulary/roles'

export type Status = 'done' | 'partial' | 'open' | 'warning'

const MARKS: [Status, RegExp][] = [
  ['done', /^(?:[✅✔✓☑]|\[x\]|~~|:white_check_mark:)/iu],
  ['partial', /^(?:[🚧🔄🔨🔶◐]|\[[~/-]\])/u],
  ['open', /^(?:[❌✗✘⬜🔲☐⏳⏸🔜]|\[ \])/u],
  ['warning', /^[⚠⛔🚫🚨]/u],
]
const STATUS_OF_ROLE: Partial<Record<Role, Status>> = {
  done: 'done',
  partial: 'partial',
  remaining: 'open',
  notDone: 'open',
}
const MAX_WORD_LENGTH = 24
/** "Importer — done", "Importer (done)", "[DONE] Importer". */
const CLOSING_WORD = /(?:[—–:：(（[]| - )([^—–:：(（[]{1,24})$/
const OPENING_WORD = /^\**[[(【]([^\])】]{2,24})[\])】]/

function statusOfMark(text: string): Status | null {
  const start = text.replace(/^[*_ ]{1,3}/, '')
  return MARKS.find(([, mark]) => mark.test(start))?.[0] ?? null
}

function statusOfWord(word: string | undefined): Status | null {
  if (word === undefined || word.length > MAX_WORD_LENGTH || word.includes('`')) return null
  const role = labelRole(word)
  return role && (STATUS_OF_ROLE[role] ?? null)
}

/** The status that a mark or word at either end of a statement gives it. */
export function statusOfText(text: string): Status | null {
  const end = text.slice(-MAX_WORD_LENGTH * 2)
  const isTickedOff =
    /[✅✔✓]\ufe0f?\**$/u.test(end) || /^\*\*[^*]+(?:\*\*[ —–:-]{0,3})?✅/u.test(text)
  return (
    statusOfMark(text) ??
    statusOfWord(OPENING_WORD.exec(text)?.[1]) ??
    statusOfWord(CLOSING_WORD.exec(end)?.[1]) ??
    (isTickedOff ? 'done' : null)
  )
}

export function statusOfCells(cells: string[]): Status | null {
  return cells.map((cell) => statusOfMark(cell) ?? statusOfWord(cell)).find(Boolean) ?? null
}
