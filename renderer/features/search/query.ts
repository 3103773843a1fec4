import type { SearchFilter, SearchHit } from '../../../shared/models/search'

export const FILTERS: Record<SearchFilter, string> = {
  project: 'In one project',
  session: 'In one session, by the start of its id',
  branch: 'On one branch',
  file: 'Touching a file',
  kind: 'Only handoffs, prompts, commands, errors…',
  after: 'From a day on, such as 2026-03-01, yesterday or 7d',
  before: 'Before a day, without that day itself',
}

const NAMES = Object.keys(FILTERS).join('|')
/** A quoted phrase comes first, so that what looks like a filter inside it is passed over. */
const PHRASE_OR_FILTER = new RegExp(`"[^"]*"?|(?<!\\S)((?:${NAMES}):(?:"[^"]+"|[^\\s"]+))\\s+`, 'g')
const OPEN_FILTER = new RegExp(`(?<!\\S)(${NAMES}):"?([^\\s"]*)$`)

/** What the search field holds: finished filters, shown as chips, and the text being typed. */
export interface Typed {
  filters: string[]
  text: string
}

export const NOTHING_TYPED: Typed = { filters: [], text: '' }

/** Moves each filter that a space has finished out of the text. */
export function withText({ filters }: Typed, typed: string): Typed {
  const all = new Set(filters)
  const text = typed.replace(PHRASE_OR_FILTER, (whole, filter: string | undefined) => {
    if (filter === undefined) return whole
    all.add(filter)
    return ''
  })
  return { filters: [...all], text }
}

export const toQuery = ({ filters, text }: Typed): string => [...filters, text].join(' ').trim()

/** The filter that the text ends in, while its value is being typed. */
export function openFilter(text: string): { name: string; value: string; start: number } | null {
  const match = OPEN_FILTER.exec(text)
  return match && { name: match[1] ?? '', value: match[2] ?? '', start: match.index }
}

export function filterText(name: SearchFilter, value: string): string {
  return `${name}:${/\s/.test(value) ? `"${value}"` : value}`
}

/** The words to mark in an opened match, as its snippet spells them. */
export function markedWords({
  snippet,
  highlights,
}: Pick<SearchHit, 'snippet' | 'highlights'>): string[] {
  return [...new Set(highlights.map(({ start, end }) => snippet.slice(start, end)))]
}

export function hasAllWords(title: string, text: string): boolean {
  const words = text.toLowerCase().split(/\s+/)
  return words.every((word) => title.toLowerCase().includes(word))
}
