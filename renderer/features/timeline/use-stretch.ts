import { useState } from 'react'
import type { TimelineEntry } from '../../../shared/models/timeline'
import { call } from '../../api/bridge'
import { CONTENT, type Loader, type Query, useLoader } from '../../api/use-query'
import { useNavigation } from '../../stores/navigation'
import { sessionKey } from './rows'

const STEP_ENTRIES = 150
const MAX_ENTRIES_PER_CALL = 5000

export type Side = 'older' | 'newer'

interface Wanted extends Record<Side, number> {
  project: string | null
  /** The time that both sides grow from. Null is the newest entry. */
  pivot: string | null
  visit: number
}

/** The part of the timeline that is loaded, newest first. */
export interface Stretch {
  entries: TimelineEntry[]
  hasMore: Record<Side, boolean>
  project: string | null
  visit: number
}

const loader: Loader<Wanted, Stretch> = {
  name: 'timeline',
  subjects: CONTENT,
  async load(wanted) {
    const [newer, older] = await Promise.all([loadSide(wanted, 'newer'), loadSide(wanted, 'older')])
    return {
      entries: withoutRepeatedSessions([...newer.entries, ...older.entries]),
      hasMore: { newer: newer.hasMore, older: older.hasMore },
      project: wanted.project,
      visit: wanted.visit,
    }
  },
}

async function loadSide(
  { project, pivot, ...counts }: Wanted,
  side: Side,
): Promise<{ entries: TimelineEntry[]; hasMore: boolean }> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
  let entries: TimelineEntry[] = []
  let hasMore = side === 'older' || pivot !== null
  while (hasMore && entries.length < counts[side]) {
    const edge = entries.at(side === 'older' ? -1 : 0)?.cursor ?? pivot ?? undefined
    const limit = Math.min(counts[side] - entries.length, MAX_ENTRIES_PER_CALL)
    const bound = side === 'older' ? { before: edge } : { after: edge }
    const page = await call('timeline.page', { project, timeZone, limit, ...bound })
    entries = side === 'older' ? [...entries, ...page.entries] : [...page.entries, ...entries]
    hasMore = page.entries.length > 0 && (side === 'older' ? page.hasOlder : page.hasNewer)
  }
  return { entries, hasMore }
}

/** A session that goes on between two calls can be in the answers to both. */
function withoutRepeatedSessions(entries: TimelineEntry[]): TimelineEntry[] {
  const seen = new Set<string>()
  return entries.filter((entry) => {
    const key = entry.kind === 'session' && sessionKey(entry.session.id, entry.at)
    return !key || (!seen.has(key) && seen.add(key))
  })
}

/** The entries around where the user went, and a way to load more on either side. */
export function useStretch(): Query<Stretch> & { extend: (side: Side) => void } {
  const { project, jump, visit } = useNavigation()
  const initial = { visit, older: STEP_ENTRIES, newer: STEP_ENTRIES }
  const [grown, setGrown] = useState(initial)
  const counts = grown.visit === visit ? grown : initial
  const pivot = jump && new Date(Date.parse(jump.at) + 1).toISOString()
  const query = useLoader(loader, { project, pivot, ...counts })
  return {
    ...query,
    extend(side) {
      if (query.isLoading || !query.data?.hasMore[side]) return
      setGrown({ ...counts, [side]: counts[side] + STEP_ENTRIES })
    },
  }
}
