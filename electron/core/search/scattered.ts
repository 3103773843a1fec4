import { filesOfSession } from '../db/files'
import { allWords, MIN_LOOSE_PREFIX_CHARS } from './expression'
import type { Match, Search } from './match'
import { matchMessages } from './match-messages'
import { newestMatches } from './newest-matches'
import type { Word } from './query'

const CANDIDATE_SESSIONS = 200
const SAMPLE_MESSAGES = 50

/** Sessions in whose prose each word stands somewhere. The match shown is of the rarest word. */
export function matchScattered(search: Search, words: readonly Word[]): Match[] {
  const last = words.at(-1)
  if (!last || words.length < 2 || !search.filters.wantsSessions) return []
  const [lastWhole, lastOpen] = [allWords([last]), allWords([last], MIN_LOOSE_PREFIX_CHARS)]
  const opened = (expression: string): string => (expression === lastWhole ? lastOpen : expression)
  const [rarest, ...others] = [...new Set(words.map((word) => allWords([word])))]
    .map((expression) => ({ expression, reach: reachOf(search, opened(expression)) }))
    .sort((a, b) => a.reach - b.reach)
  if (!rarest || rarest.reach === -Infinity) return []
  const candidates = inProse(
    { ...search, wanted: Math.max(search.wanted, CANDIDATE_SESSIONS) },
    opened(rarest.expression),
  )
  // Asked once for all candidates, since a prefix is slow to expand.
  let withLastOpen: Set<string> | undefined
  const hasLastOpen = (sessionId: string): boolean =>
    (withLastOpen ??= holdersAmong(search, candidates, lastOpen)).has(sessionId)

  const matches: Match[] = []
  for (const one of candidates) {
    const inSession = within(search, [one])
    const holds = ({ expression }: { expression: string }): boolean =>
      newestMatches(inSession, 'proseIndex', expression, 1).length > 0 ||
      (expression === lastWhole && lastOpen !== lastWhole && hasLastOpen(one.group))
    if (others.every(holds)) matches.push(one)
    if (matches.length === search.wanted) break
  }
  return matches
}

const inProse = (search: Search, match: string): Match[] =>
  matchMessages(search, 'proseIndex', { match, sequence: null })

function holdersAmong(search: Search, sessions: Match[], expression: string): Set<string> {
  const among = { ...within(search, sessions), wanted: sessions.length }
  return new Set(inProse(among, expression).map(({ group }) => group))
}

/** Lower for a rarer word: its newest matches are fewer, or reach further back. */
function reachOf(search: Search, expression: string): number {
  const sample = newestMatches(search, 'proseIndex', expression, SAMPLE_MESSAGES)
  if (sample.length === 0) return -Infinity
  return sample.length < SAMPLE_MESSAGES ? sample.length : (sample.at(-1)?.id ?? 0)
}

/** Bounded in time too, so that the index is read only where the sessions lie. */
function within(search: Search, sessions: Match[]): Search {
  const files = sessions.flatMap(({ group }) => filesOfSession(search.mirror, group))
  const { fromMs, toMs } = search.filters
  return {
    ...search,
    fileIds: files.map(({ id }) => id),
    filters: {
      ...search.filters,
      fromMs: Math.max(fromMs, Math.min(...files.map(({ startedMs }) => startedMs ?? 0))),
      toMs: Math.min(toMs, Math.max(...files.map(({ endedMs }) => endedMs + 1))),
    },
  }
}
