import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import type { TimelineEntry } from '../../../shared/models/timeline'
import type { Context } from '../context'
import { handoffById, toSummary } from '../db/handoffs'
import { sessionById } from '../db/sessions'
import {
  activityBetween,
  commitRow,
  entriesBeyond,
  type TimelinePlace,
  type TimelineRow,
} from '../db/timeline'
import { commitDetails } from '../git/commits'
import { openGit } from '../git/open'
import { findCommitCall } from '../history/committer'
import { projectAt } from '../projects/given-paths'
import { type SessionView, sessionView } from '../sessions/view'
import { type SecretLookup, secretLookup } from '../sources/known-secrets'
import { describeDay } from './session-day'

const END: TimelinePlace = { atMs: Number.MAX_SAFE_INTEGER, key: '' }

function readCursor(cursor: string): TimelinePlace {
  const [time = '', ...key] = cursor.split(' ')
  const atMs = Date.parse(time)
  if (Number.isNaN(atMs))
    throw new BatonError('bad-input', `${cursor} is not a place in the timeline.`)
  return { atMs, key: key.join(' ') }
}

async function toEntry(
  context: Context,
  { view, lookUp, timeZone }: { view: SessionView; lookUp: SecretLookup; timeZone: string },
  { kind, id, project, atMs, key }: TimelineRow,
): Promise<TimelineEntry | []> {
  const { mirror } = context
  const at = new Date(atMs).toISOString()
  const place = { at, cursor: `${at} ${key}` }
  switch (kind) {
    case 'session': {
      const row = sessionById(mirror, id)
      if (!row) return []
      return {
        kind,
        ...place,
        session: await view(row),
        day: await describeDay(context, lookUp, row, atMs, timeZone),
      }
    }
    case 'handoff': {
      const row = handoffById(mirror, id)
      return row ? { kind, ...place, handoff: toSummary(row) } : []
    }
    case 'commit': {
      const row = commitRow(mirror, project, id)
      if (!row) return []
      const commit = { ...row, at }
      const sessionId = (findCommitCall(context, commit)?.sessionId ?? null) as SessionId | null
      return { kind, ...place, commit, sessionId }
    }
  }
}

export async function timelinePage(
  context: Context,
  { before, after, limit, timeZone, ...input }: ParsedInput<'timeline.page'>,
): Promise<Output<'timeline.page'>> {
  const view = await sessionView(context)
  const lookUp = secretLookup(context)
  const project = projectAt(context, input.project)
  const beyond = (from: TimelinePlace, side: 'older' | 'newer', count: number): TimelineRow[] =>
    entriesBeyond(context.mirror, { project, timeZone }, from, side, count)
  const upper = before === undefined ? END : readCursor(before)
  const isBelowUpper = ({ atMs, key }: TimelinePlace): boolean =>
    atMs < upper.atMs || (atMs === upper.atMs && key < upper.key)
  const lower = after === undefined ? null : readCursor(after)
  const rows = lower
    ? beyond(lower, 'newer', limit).filter(isBelowUpper).reverse()
    : beyond(upper, 'older', limit)

  const hasBeyond = (row: TimelinePlace | undefined, side: 'older' | 'newer'): boolean => {
    const { atMs, key } = row ?? lower ?? upper
    return beyond({ atMs, key }, side, 1).length > 0
  }
  return {
    entries: (
      await Promise.all(rows.map((row) => toEntry(context, { view, lookUp, timeZone }, row)))
    ).flat(),
    hasOlder: hasBeyond(rows.at(-1), 'older'),
    hasNewer: hasBeyond(rows[0], 'newer'),
  }
}

export function timelineActivity(
  context: Context,
  { project, bounds }: ParsedInput<'timeline.activity'>,
): Output<'timeline.activity'> {
  const path = projectAt(context, project)
  const times = bounds.map((bound) => Date.parse(bound))
  return times
    .slice(1)
    .map((toMs, at) => activityBetween(context.mirror, path, times[at] ?? toMs, toMs))
}

export async function describeCommit(
  { signal }: Context,
  { project, sha }: ParsedInput<'commits.get'>,
): Promise<Output<'commits.get'>> {
  const { at, ...details } = await commitDetails(openGit(project, { signal }), sha)
  return { ...details, project, at: new Date(at).toISOString() }
}
