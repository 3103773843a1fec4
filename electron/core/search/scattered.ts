import { filesOfSession } from '../db/files'
import { allWords, MIN_LOOSE_PREFIX_CHARS } from './expression'
import type { Match, Search } from './match'
import { matchMessages } from './match-messages'
import { newestMatches } from './newest-matches'
import type { Word } from './query'

const CANDIDATE_SESSIONS = 200
const SAMPLE_MESSAGES = 50

/**
 * Sessions in whose prose each word stands somewhere. The match shown is of the rarest word, or of
 * the last one if that is unfinished.
 */
export function matchScattered(search: Search, words: readonly Word[]): Match[] {
  const last = words.at(-1)
  if (!last || words.length < 2 || !search.filters.wantsSessions) return []
  const [rarest, ...others] = [...new Set(words.map((word) => allWords([word])))]
    .map((expression) => ({ expression, reach: reachOf(search, expression) }))
    .sort((a, b) => a.reach - b.reach)
  if (!rarest || others[0]?.reach === -Infinity) return []
  const isLast = rarest.expression === allWords([last])
  const match = isLast ? allWords([last], MIN_LOOSE_PREFIX_CHARS) : rarest.expression

  const wanted = Math.max(search.wanted, CANDIDATE_SESSIONS)
  const matches: Match[] = []
  for (const one of matchMessages({ ...search, wanted }, 'proseIndex', { match, sequence: null })) {
    const inSession = within(search, one.group)
    const holds = ({ expression }: { expression: string }): boolean =>
      newestMatches(inSession, 'proseIndex', expression, 1).length > 0
    if (others.every(holds)) matches.push(one)
    if (matches.length === search.wanted) break
  }
  return matches
}

/** Lower for a rarer word: its newest matches are fewer, or reach further back. */
function reachOf(search: Search, expression: string): number {
  const sample = newestMatches(search, 'proseIndex', expression, SAMPLE_MESSAGES)
  if (sample.length === 0) return -Infinity
  return sample.length < SAMPLE_MESSAGES ? sample.length : (sample.at(-1)?.id ?? 0)
}

/** Bounded in time too, so that the index is read only where the session lies. */
function within(search: Search, sessionId: string): Search {
  const files = filesOfSession(search.mirror, sessionId)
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
