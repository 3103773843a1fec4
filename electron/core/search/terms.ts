// What each word of a query is searched as: its forms, its completions, or its correction.
import type { SearchResult } from '../../../shared/models/search'
import { UNSPACED } from '../db/fold-text'
import { type Phrase, phrasesOf } from '../db/index-terms'
import type { Mirror } from '../db/open'
import { countUses, wordsStartingWith } from '../db/passages'
import { anyOf, anyPhrase, anyWord } from './expression'
import type { Search } from './match'
import { otherForms, respell, splitsInTwo } from './near-words'
import type { Word } from './query'
import { type MessageIndex, occursIn } from './samples'

/** One way to write a word. */
export interface Spelling {
  expression: string
  /** Single whole words, which the passages know of too. */
  isInPassages: boolean
  isInToolText: boolean
  isCompletion: boolean
}

export interface Term {
  typed: string
  /** It was in quotes. */
  isRequired: boolean
  spellings: Spelling[]
  /** Few passages have it, or they cannot tell. Its messages are then looked at one by one. */
  isRare: boolean
  /** What to mark in a text: these words, and if it is open, any that starts as the first does. */
  marks: string[]
  isOpen: boolean
}

export interface Terms {
  terms: Term[]
  corrections: SearchResult['corrections']
}

const MIN_PREFIX_CHARS = 2
/** Only prose has an index of shorter prefixes, and they stand for too many words. */
const MIN_TOOL_PREFIX_CHARS = 4
const MIN_INNER_PREFIX_CHARS = 3
const MAX_COMPLETIONS = 8
const MAX_WORD_CHARS = 40
const RARE_PASSAGES = 60
const MAX_SLIP_PASSAGES = 3
const MAX_SLIP_TOOL_MESSAGES = 20
/** How many times commoner the right spelling must be. */
const SLIP_RATIO = 5
const UNSPACED_WORD = new RegExp(`^[${UNSPACED}]{3,}$`, 'u')

export function readTerms(search: Search, words: readonly Word[]): Terms {
  const found: Terms = { terms: [], corrections: [] }
  for (const word of words) {
    const asTyped = toTerm(search, word)
    const term = word.isQuoted || occurs(search, asTyped) ? asTyped : asUnfinished(search, word)
    if (term) {
      found.terms.push(term)
      continue
    }
    const used = correctionFor(search, word)
    found.corrections.push({ typed: word.text, used: used?.marks[0] ?? null })
    if (used) found.terms.push(used)
  }
  return found
}

/** Somebody may have made the same slip before, so that the word does occur, but hardly. */
export function withSlipMended(
  search: Search,
  { terms, corrections }: Terms,
  term: Term,
): Terms | null {
  const { mirror } = search
  const single = singleTerm(phrasesOf(term.typed))
  if (single === undefined || term.isRequired || !term.isRare || term.marks[0] !== term.typed)
    return null
  const uses = countUses(mirror, single)
  if (
    uses > MAX_SLIP_PASSAGES ||
    occursIn(search, 'toolIndex', anyWord([single]), MAX_SLIP_TOOL_MESSAGES)
  )
    return null
  const used = respell(mirror, single)
  if (
    used === null ||
    term.marks.includes(used) ||
    countUses(mirror, used) < SLIP_RATIO * (uses + 1)
  )
    return null
  const mended = toTerm(search, {
    text: used,
    isQuoted: false,
    isOpen: false,
    phrases: phrasesOf(used),
  })
  return {
    terms: terms.map((one) => (one === term ? { ...mended, typed: term.typed } : one)),
    corrections: [...corrections, { typed: term.typed, used }],
  }
}

/** Matches the term in any of its spellings. */
export function termExpression({ spellings }: Term, index: MessageIndex): string {
  const all = spellings
    .filter(({ isInToolText }) => isInToolText || index === 'proseIndex')
    .map(({ expression }) => expression)
  // A prefix matches the whole word too.
  return anyOf(all.filter((expression) => !all.includes(`${expression} *`)))
}

function occurs(search: Search, term: Term): boolean {
  if (!term.isRare) return true
  const inProse = termExpression(term, 'proseIndex')
  return (
    occursIn(search, 'proseIndex', inProse) ||
    term.spellings.some(
      ({ isInPassages, expression }) =>
        isInPassages && occursIn(search, 'passageIndex', expression),
    ) ||
    occursIn(search, 'handoffIndex', inProse) ||
    occursIn(search, 'toolIndex', termExpression(term, 'toolIndex'))
  )
}

function singleTerm(phrases: readonly Phrase[]): string | undefined {
  const [{ terms, needsPrefix } = { terms: [], needsPrefix: true }, ...more] = phrases
  return more.length === 0 && terms.length === 1 && !needsPrefix ? terms[0] : undefined
}

function toTerm(search: Search, { text, isQuoted, isOpen, phrases }: Word): Term {
  const { mirror } = search
  const single = singleTerm(phrases)
  const forms = single === undefined || isQuoted ? [] : otherForms(mirror, single)
  const whole = {
    expression:
      single === undefined
        ? anyOf([anyPhrase(phrases), ...withCapitalsInside(mirror, phrases)])
        : anyWord([single, ...forms]),
    isInPassages: single !== undefined,
    isInToolText: true,
    isCompletion: false,
  }
  const term = { typed: text, isRequired: isQuoted, marks: [text, ...forms] }
  const isRare = (expression: string): boolean =>
    single === undefined ||
    !occursIn(search, 'passageIndex', expression, Math.max(RARE_PASSAGES, 3 * search.wanted))
  const closed = { ...term, spellings: [whole], isRare: isRare(whole.expression), isOpen: false }
  const lastChars = Math.min(...phrases.map(({ terms }) => terms.at(-1)?.length ?? 0))
  if (!isOpen || lastChars < MIN_PREFIX_CHARS || !startOccurs(search, phrases)) return closed

  const isInToolText = lastChars >= MIN_TOOL_PREFIX_CHARS
  const open = { ...whole, isInToolText, isCompletion: true }
  if (single !== undefined && isInToolText) {
    // A common prefix takes tens of milliseconds to expand, so its likeliest words stand for it.
    const likeliest = wordsStartingWith(mirror, single, MAX_WORD_CHARS, MAX_COMPLETIONS).filter(
      (word) => word !== single && !forms.includes(word),
    )
    const completed = likeliest.length > 0 ? [{ ...open, expression: anyWord(likeliest) }] : []
    if (!closed.isRare || completed.some(({ expression }) => !isRare(expression)))
      return { ...term, spellings: [whole, ...completed], isRare: false, isOpen }
  }
  const prefix = { ...open, expression: anyPhrase(phrases, true), isInPassages: false }
  return { ...closed, spellings: [whole, prefix], isOpen }
}

/** In a phrase, `github` can stand for `GitHub`, which the index holds in parts and, elsewhere, whole. */
function withCapitalsInside(mirror: Mirror, [phrase]: readonly Phrase[]): string[] {
  return (phrase?.terms ?? []).flatMap((term, at, terms) =>
    splitsInTwo(mirror, term).map((parts) => {
      const split = anyPhrase([{ terms: terms.toSpliced(at, 1, ...parts), needsPrefix: false }])
      return `(${split} AND "${term}")`
    }),
  )
}

/** Whether all but the last term occurs, which is much cheaper to ask than to expand that one. */
function startOccurs(search: Search, phrases: readonly Phrase[]): boolean {
  const starts = phrases.map(({ terms }) => ({ terms: terms.slice(0, -1), needsPrefix: false }))
  if (starts.some(({ terms }) => terms.length === 0)) return true
  const indexes = ['proseIndex', 'handoffIndex', 'toolIndex'] as const
  return indexes.some((index) => occursIn(search, index, anyPhrase(starts)))
}

function asUnfinished(search: Search, word: Word): Term | null {
  if (word.isOpen || word.text.length < MIN_INNER_PREFIX_CHARS) return null
  const term = toTerm(search, { ...word, isOpen: true })
  return occurs(search, term) ? term : null
}

/** Tries a word's spelling, a path's last part, and a word of Korean or Japanese without its ending. */
function correctionFor(search: Search, word: Word): Term | null {
  const single = singleTerm(word.phrases.slice(-1))
  const candidates = [
    single === undefined || UNSPACED_WORD.test(word.text) ? null : respell(search.mirror, single),
    /[\\/]([^\\/]+\.\w+)$/.exec(word.text)?.[1],
    UNSPACED_WORD.test(word.text) ? word.text.slice(0, -1) : null,
  ]
  for (const text of candidates) {
    const phrases = phrasesOf(text ?? '')
    if (!text || phrases.length === 0) continue
    const term = toTerm(search, { ...word, text, phrases, isOpen: false })
    if (occurs(search, term)) return { ...term, typed: word.text }
  }
  return null
}
