import type { HandoffId } from '../../../shared/models/basics'
import { DAY_MS } from '../../../shared/time'
import type { Mirror } from '../db/open'
import { IS_WHOLE } from '../db/sessions'
import { completedExpressions } from './completions'
import {
  allWords,
  beforeLastTerm,
  inSequence,
  loosely,
  MIN_LOOSE_PREFIX_CHARS,
  MIN_PROSE_PREFIX_CHARS,
  MIN_TOOL_PREFIX_CHARS,
} from './expression'
import type { Filters } from './filters'
import type { Expressions, Match, Search } from './match'
import { matchHandoffs } from './match-handoffs'
import { matchMessages } from './match-messages'
import type { Word } from './query'
import { matchScattered } from './scattered'
import { filesInScope, filterParameters, HANDOFF_FILTER, SESSION_FILTER } from './scope'

export interface Found {
  /** Best first. */
  matches: Match[]
  /** `loose` matches may be false, and `scattered` ones have their words in several messages. */
  fit: 'close' | 'loose' | 'scattered'
}

const HALF_LIFE_MS = 21 * DAY_MS

/**
 * Searches in stages, and stops when the page is full: handoffs and prose before tool text, whole
 * words before prefixes. Within a stage, the order is by who said it, how often and how lately.
 */
export function findMatches(
  mirror: Mirror,
  words: Word[],
  filters: Filters,
  limit: number,
  nowMs: number,
): Found {
  const found = new Map<string, Match>()
  const search: Search = { mirror, filters, fileIds: null, wanted: limit + 1, found }
  if (words.length === 0) return { matches: latest(search), fit: 'close' }
  search.fileIds = filesInScope(mirror, filters)

  const score = ({ weight, isInSequence, atMs }: Match): number =>
    weight + (isInSequence ? 4 : 0) + 2 * 0.5 ** (Math.max(0, nowMs - atMs) / HALF_LIFE_MS)
  const inProse = (expressions: Expressions): Match[] => [
    ...matchHandoffs(search, expressions),
    ...matchMessages(search, 'proseIndex', expressions),
  ]
  const inTools = (expressions: Expressions): Match[] =>
    matchMessages(search, 'toolIndex', expressions)
  const closely = (minPrefixChars?: number): Expressions => ({
    match: allWords(words, minPrefixChars),
    sequence: words.length > 1 ? inSequence(words, minPrefixChars) : null,
    preconditions: minPrefixChars ? [beforeLastTerm(words)].filter(Boolean) : [],
  })

  // A common prefix takes tens of milliseconds to expand, and its likeliest words often fill the page.
  function inToolsByPrefix(expressions: Expressions): Match[] {
    const completed = completedExpressions(mirror, words)
    const matches = completed ? inTools(completed) : []
    return matches.length >= search.wanted ? matches : inTools(expressions)
  }

  const tried = new Set<string>()
  function run(stage: typeof inProse, expressions: Expressions): void {
    const name = `${String(stage === inProse)} ${expressions.match.replace(/[()]/g, '')}`
    if (found.size >= search.wanted || tried.has(name)) return
    tried.add(name)
    const ranked = stage(expressions).sort((a, b) => score(b) - score(a) || b.atMs - a.atMs)
    for (const match of ranked) if (!found.has(match.group)) found.set(match.group, match)
  }

  run(inProse, closely())
  run(inProse, closely(MIN_PROSE_PREFIX_CHARS))
  run(inTools, closely())
  run(inToolsByPrefix, closely(MIN_TOOL_PREFIX_CHARS))
  if (found.size > 0) return { matches: [...found.values()], fit: 'close' }
  const match = loosely(words, MIN_LOOSE_PREFIX_CHARS)
  run(inProse, { match, sequence: null, preconditions: cheapestOf(words) })
  run(inTools, { match: loosely(words, Infinity), sequence: null })
  if (found.size > 0) return { matches: [...found.values()], fit: 'loose' }
  return { matches: matchScattered(search, words), fit: 'scattered' }
}

/** The short words together, which are never prefixes, and the longest, which is likely rare. */
function cheapestOf(words: Word[]): string[] {
  const short = words.filter(({ text }) => text.length < MIN_LOOSE_PREFIX_CHARS)
  const longest = words.toSorted((a, b) => b.text.length - a.text.length).slice(0, 1)
  const parts = words.length > 1 ? [short, longest].filter(({ length }) => length > 0) : []
  return parts.map((some) => loosely(some, MIN_LOOSE_PREFIX_CHARS))
}

/** A query of filters alone lists what passes them, newest first. */
function latest({ mirror, filters, wanted }: Search): Match[] {
  const rows = mirror.all<{ kind: Match['kind']; id: string; atMs: number }>(
    `SELECT 'session' AS kind, sessionId AS id, endedMs AS atMs FROM sessions
       WHERE :wantsSessions AND ${IS_WHOLE} AND ${SESSION_FILTER}
     UNION ALL SELECT 'handoff', id, writtenMs FROM handoffs
       WHERE :wantsHandoffs AND state != 'earlier' AND ${HANDOFF_FILTER}
     ORDER BY atMs DESC LIMIT :wanted`,
    {
      ...filterParameters(filters),
      wantsSessions: Number(filters.wantsSessions),
      wantsHandoffs: Number(filters.wantsHandoffs),
      wanted,
    },
  )
  return rows.map(({ kind, id, atMs }) => ({
    group: id,
    atMs,
    weight: 0,
    count: null,
    isInSequence: false,
    ...(kind === 'session'
      ? { kind, sessionId: id, messageId: null }
      : { kind, handoffId: id as HandoffId }),
  }))
}
