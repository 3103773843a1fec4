import type { HandoffId } from '../../../shared/models/basics'
import type { Mirror } from '../db/open'
import { IS_WHOLE } from '../db/sessions'
import { allWords, inSequence, loosely } from './expression'
import type { Filters } from './filters'
import type { Expressions, Match, Search } from './match'
import { matchHandoffs } from './match-handoffs'
import { matchMessages } from './match-messages'
import type { Word } from './query'
import { filesInScope, filterParameters, HANDOFF_FILTER, SESSION_FILTER } from './scope'

export interface Found {
  /** Best first. */
  matches: Match[]
  /** `loose` matches may be false, and `scattered` ones have their words in several messages. */
  fit: 'close' | 'loose' | 'scattered'
}

const MIN_PROSE_PREFIX_CHARS = 2
/** Tool text has no index of prefixes, and a short one stands for too many words. */
const MIN_TOOL_PREFIX_CHARS = 4
const HALF_LIFE_MS = 21 * 86_400_000
const SCATTERED_SESSIONS = 200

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
  const search: Search = { mirror, filters, fileIds: null, wanted: limit + 1 }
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
    precondition: minPrefixChars ? allWords(words.slice(0, -1)) : undefined,
  })

  const found = new Map<string, Match>()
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
  run(inTools, closely(MIN_TOOL_PREFIX_CHARS))
  if (found.size > 0) return { matches: [...found.values()], fit: 'close' }
  run(inProse, { match: loosely(words, MIN_PROSE_PREFIX_CHARS + 1), sequence: null })
  run(inTools, { match: loosely(words, Infinity), sequence: null })
  if (found.size > 0) return { matches: [...found.values()], fit: 'loose' }
  return { matches: scattered(search, words), fit: 'scattered' }
}

/** Sessions in whose prose each word stands somewhere. The match shown is of the rarest word. */
function scattered(search: Search, words: Word[]): Match[] {
  if (words.length < 2) return []
  const wanted = Math.max(search.wanted, SCATTERED_SESSIONS)
  const byWord: Match[][] = []
  for (const word of words.toSorted((a, b) => b.text.length - a.text.length)) {
    const match = allWords([word], word === words.at(-1) ? MIN_PROSE_PREFIX_CHARS + 1 : Infinity)
    const matches = matchMessages({ ...search, wanted }, 'proseIndex', { match, sequence: null })
    if (matches.length === 0) return []
    byWord.push(matches)
  }
  const [rarest = [], ...others] = byWord.sort((a, b) => a.length - b.length)
  const groups = others.map((matches) => new Set(matches.map(({ group }) => group)))
  return rarest.filter(({ group }) => groups.every((found) => found.has(group)))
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
