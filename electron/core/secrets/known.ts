import type { Span } from '../../../shared/models/basics'
import { matchesOf } from './captures'

/** A value that is hidden wherever it turns up. `place` tells a reader where to get it. */
export interface KnownSecret {
  value: string
  place?: string
}

export interface Found extends Span {
  place?: string
}

const MIN_KNOWN_CHARS = 6
/** So much of a long value is known by itself, as when a log prints the start of a token. */
const TELLING_CHARS = 24
/** Starts that are too short to know a value by, except just before a cut. */
const STUMP_CHARS = [5, 4, 3]
const CUT_MARK = /^\s?(?:…|\.{3})/
/** Default and dummy passwords that are also everyday words. Hiding each use would garble the text. */
const EVERYDAY =
  /^(?:postgres(?:ql)?|mariadb|mongodb|rabbitmq|elastic|grafana|keycloak|airflow|docker|ubuntu|vagrant|default|testing|develop(?:ment|er)?|production|localhost|database|invalid|(?:in)?correct|changed|updated|expired|missing|present|unknown|access|refresh|whatever|anything|something|123456)$/i

export const isWorthKnowing = (value: string): boolean =>
  value.length >= MIN_KNOWN_CHARS && !EVERYDAY.test(value)

/** The value as it is, and as it stands in an address or a JSON string. */
function spellings(value: string): Set<string> {
  const inAddress = value.isWellFormed() ? encodeURIComponent(value) : value
  return new Set([value, inAddress, JSON.stringify(value).slice(1, -1)])
}

const pairAt = (text: string, at: number): number =>
  ((text.charCodeAt(at) & 127) << 7) | (text.charCodeAt(at + 1) & 127)

/** Finds these values again, in one pass over a text however many there are. */
export function knownSecretFinder(known: readonly KnownSecret[]): (text: string) => Found[] {
  const byStart = new Map<string, KnownSecret[]>()
  const firstPairs = new Set<number>()
  const stumps = new Set<string>()
  for (const secret of known.filter(({ value }) => isWorthKnowing(value))) {
    for (const value of spellings(secret.value)) {
      const start = value.slice(0, MIN_KNOWN_CHARS)
      const alike = byStart.get(start) ?? []
      alike.push({ ...secret, value })
      byStart.set(start, alike)
      firstPairs.add(pairAt(value, 0))
      for (const length of STUMP_CHARS) stumps.add(value.slice(0, length))
    }
  }

  if (byStart.size === 0) return () => []
  return (text) => {
    const found: Found[] = stumpsIn(text, stumps)
    for (let start = 0; start <= text.length - MIN_KNOWN_CHARS; start++) {
      if (!firstPairs.has(pairAt(text, start))) continue
      let longest: Found | undefined
      for (const { value, ...rest } of byStart.get(text.slice(start, start + MIN_KNOWN_CHARS)) ??
        []) {
        const end = endOfCopy(text, start, value)
        if (end > (longest?.end ?? start)) longest = { start, end, ...rest }
      }
      if (!longest) continue
      found.push(longest)
      start = longest.end - 1
    }
    return found
  }
}

function stumpsIn(text: string, stumps: ReadonlySet<string>): Span[] {
  return matchesOf(text, /…/g).flatMap(({ index: end }) => {
    const length = STUMP_CHARS.find(
      (chars) => end >= chars && stumps.has(text.slice(end - chars, end)),
    )
    return length && !isInsideWord(text, end - length, end) ? { start: end - length, end } : []
  })
}

/** Where a whole or cut copy of the value ends. `start` if there is none. */
function endOfCopy(text: string, start: number, value: string): number {
  let length = 0
  while (length < value.length && value[length] === text[start + length]) length++
  const end = start + length
  // An address shares its start with others, and a word with longer words.
  const isTelling = length >= TELLING_CHARS && !/[/:\s]/.test(value.slice(0, TELLING_CHARS))
  if (length < value.length)
    return isTelling || CUT_MARK.test(text.slice(end, end + 4)) ? end : start
  if (length >= TELLING_CHARS || !/^(?:[A-Z]?[a-z]+|\d+)$/.test(value)) return end
  const isPartOfName =
    isInsideWord(text, start, end) || (/^\D/.test(value) && isInAddress(text, start, end))
  return isPartOfName ? start : end
}

/** A setting's value can be a word such as `github`, which also names hosts, files and folders. */
function isInAddress(text: string, start: number, end: number): boolean {
  const rest = text.slice(end, end + 3)
  return /^\.[a-z]{2}/.test(rest) || (text[start - 1] === '/' && rest.startsWith('/'))
}

/** The letter of an escape or a flag, as in `\n` or `-p`, begins no word. */
function isInsideWord(text: string, start: number, end: number): boolean {
  const lead = text.slice(Math.max(0, start - 2), start)
  return /(?<![\\-])[A-Za-z\d]$/.test(lead) || /[A-Za-z\d]/.test(text.charAt(end))
}
