import memoize from 'memoize'
import QuickLRU from 'quick-lru'
import type { Span } from '../../../shared/models/basics'
import { findSecrets, valuesAt } from './find'
import { type Found, type KnownSecret, knownSecretFinder } from './known'

export const HIDDEN = '[hidden]'

/** The rows of a list mostly know the same. */
const finderFor = memoize(knownSecretFinder, { cache: new WeakMap() })

/** Rows repeat their labels, a snippet passes twice, and the next keystroke shows much the same rows. */
const findInShort = memoize(findSecrets, { cache: new QuickLRU({ maxSize: 1000 }) })
const SHORT_TEXT_CHARS = 400

export interface Redactor {
  /** Sorted, and merged where they touch. */
  find: (text: string) => Found[]
  /** Replaces each secret with `[hidden]`. Lines keep their numbers. */
  hide: (text: string) => string
}

/**
 * For `texts`, which are whole. It hides what is `known`, and what any of them gives away.
 * In another text it finds only those values.
 */
export async function createRedactor(
  texts: Iterable<string>,
  known: readonly KnownSecret[],
): Promise<Redactor> {
  const spansByText = new Map<string, Span[]>()
  const values = new Set<string>()
  for (const text of new Set(texts)) {
    const spans = await (text.length <= SHORT_TEXT_CHARS ? findInShort : findSecrets)(text)
    if (spans.length === 0) continue
    spansByText.set(text, spans)
    for (const value of valuesAt(text, spans)) values.add(value)
  }
  const findKnown = finderFor(known)
  const findRepeats = knownSecretFinder([...values].map((value) => ({ value })))
  const find: Redactor['find'] = (text) => {
    const found = findKnown(text).concat(findRepeats(text), spansByText.get(text) ?? [])
    return found.length === 0 ? found : merge(found).filter((span) => !isInMark(text, span))
  }
  return { find, hide: (text) => replace(text, find(text)) }
}

/** A copy of plain data with the secrets in every string hidden. */
export async function hideSecrets<Value>(
  value: Value,
  known: readonly KnownSecret[],
): Promise<Value> {
  const texts: string[] = []
  mapStrings(value, (text) => (texts.push(text), text))
  return mapStrings(value, (await createRedactor(texts, known)).hide)
}

export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((inner: unknown) => mapStrings(inner, change)) as Value
  const entries = Object.entries(value).map(([key, inner]) => [
    key,
    mapStrings<unknown>(inner, change),
  ])
  return Object.fromEntries(entries) as Value
}

/** Text passes more than once, and must come out the same. */
function isInMark(text: string, { start, end }: Span): boolean {
  const lead = text.slice(Math.max(0, start - 100), start)
  return /\[hidden\] \([\w ./-]*$/.test(lead) && /^[\w ./-]*\)/.test(text.slice(end, end + 100))
}

function replace(text: string, found: readonly Found[]): string {
  let result = ''
  let from = 0
  for (const { start, end, place } of found) {
    const lineBreaks = text.slice(start, end).replace(/[^\r\n]+/g, '')
    result += text.slice(from, start) + (place ? `${HIDDEN} (${place})` : HIDDEN) + lineBreaks
    from = end
  }
  return result + text.slice(from)
}

function merge(found: Found[]): Found[] {
  const merged: Found[] = []
  for (const { start, end, place } of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else merged.push(place ? { start, end, place } : { start, end })
  }
  return merged
}
