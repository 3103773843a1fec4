import { isSameDay } from 'date-fns/isSameDay'
import { groupBy } from '../../../shared/group-by'
import type { HandoffSummary } from '../../../shared/models/handoff'
import type { Session } from '../../../shared/models/session'
import type { Commit, SessionDay, TimelineEntry } from '../../../shared/models/timeline'
import type { Jump, Selection } from '../../stores/navigation'

export type EntryRow = { key: string; at: string } & (
  | { kind: 'session'; session: Session; day: SessionDay }
  | { kind: 'handoff'; handoff: HandoffSummary }
  /** With `isOfSession`, the session in the row above made them. */
  | { kind: 'commits'; project: string; commits: Commit[]; isOfSession: boolean }
)

export type Row = EntryRow | { kind: 'day'; key: string; at: string }

export const ROW_HEIGHTS: Record<Row['kind'], number> = {
  day: 32,
  session: 50,
  handoff: 50,
  commits: 28,
}
const LINE_HEIGHT = 18

/** A title tells of a session's first day, so each later one has a line for its requests. */
export const showsRequests = ({ isFirst, requests }: SessionDay): boolean =>
  !isFirst && requests.length > 0

export const rowHeight = (row: Row): number =>
  ROW_HEIGHTS[row.kind] + (row.kind === 'session' && showsRequests(row.day) ? LINE_HEIGHT : 0)

const dayKey = (at: string): string => new Date(at).toDateString()
export const sessionKey = (id: string, at: string): string => `session ${id} ${dayKey(at)}`

/**
 * Entries under their days. A session's commits of a day share a row below it, and so do a
 * project's other commits that follow one another.
 */
export function toRows(entries: TimelineEntry[]): Row[] {
  const sessionKeys = new Set(
    entries.flatMap((entry) =>
      entry.kind === 'session' ? sessionKey(entry.session.id, entry.at) : [],
    ),
  )
  const bySession = groupBy(entries, (entry) => {
    const key = entry.kind === 'commit' && sessionKey(entry.sessionId ?? '', entry.at)
    return key && sessionKeys.has(key) ? key : null
  })
  const rows: Row[] = []
  for (const entry of bySession.get(null) ?? []) {
    const previous = rows.at(-1)
    if (!previous || !isSameDay(previous.at, entry.at)) {
      rows.push({ kind: 'day', key: dayKey(entry.at), at: entry.at })
    }
    const { key } = append(rows, entry, false)
    for (const commit of bySession.get(key) ?? []) append(rows, commit, true)
  }
  return rows
}

/** Returns the row that now holds the entry. */
function append(rows: Row[], entry: TimelineEntry, isOfSession: boolean): Row {
  const [last, row] = [rows.at(-1), toRow(entry, isOfSession)]
  const joins =
    row.kind === 'commits' &&
    last?.kind === 'commits' &&
    last.project === row.project &&
    last.isOfSession === isOfSession
  if (joins) last.commits.push(...row.commits)
  else rows.push(row)
  return joins ? last : row
}

function toRow(entry: TimelineEntry, isOfSession: boolean): EntryRow {
  const { at } = entry
  switch (entry.kind) {
    case 'session': {
      const { session, day } = entry
      return { kind: 'session', key: sessionKey(session.id, at), at, session, day }
    }
    case 'handoff':
      return { kind: 'handoff', key: `handoff ${entry.handoff.id}`, at, handoff: entry.handoff }
    case 'commit': {
      const { project, sha } = entry.commit
      return {
        kind: 'commits',
        key: `${project} ${sha}`,
        at,
        project,
        commits: [entry.commit],
        isOfSession,
      }
    }
  }
}

export const isEntry = (row: Row): row is EntryRow => row.kind !== 'day'

export function selectionOf(row: EntryRow): Selection {
  switch (row.kind) {
    case 'session': {
      const anchor = row.day.isLast ? null : { subagent: null, seq: row.day.firstSeq }
      return { kind: 'session', id: row.session.id, day: { at: row.at, anchor } }
    }
    case 'handoff':
      return { kind: 'handoff', id: row.handoff.id }
    case 'commits':
      return { kind: 'commits', project: row.project, commits: row.commits }
  }
}

/** Of a session's rows, the one of the day that was chosen or jumped to, else its latest. */
export function findSelected(
  rows: Row[],
  selection: Selection | null,
  jump: Jump | null,
): EntryRow | undefined {
  const own = rows.filter(isEntry).filter((row) => selection && showsSelection(row, selection))
  const at = (selection?.kind === 'session' ? selection.day?.at : null) ?? jump?.at
  return own.find((row) => at !== undefined && isSameDay(row.at, at)) ?? own[0]
}

function showsSelection(row: EntryRow, selection: Selection): boolean {
  if (selection.kind === 'session') return row.kind === 'session' && row.session.id === selection.id
  if (selection.kind === 'handoff') return row.kind === 'handoff' && row.handoff.id === selection.id
  // The row may have grown since it was selected.
  return (
    row.kind === 'commits' &&
    row.project === selection.project &&
    row.commits.some(({ sha }) => sha === selection.commits[0]?.sha)
  )
}

/** The entry to select on arriving: of the day reached, the latest that is not just commits. */
export function entryToSelect(rows: Row[], jump: Jump | null): EntryRow | undefined {
  const entries = rows.filter(isEntry)
  const first = jump ? entries.find(({ at }) => new Date(at) <= new Date(jump.at)) : entries[0]
  if (!first) return entries.at(-1)
  const following = entries.slice(entries.indexOf(first))
  return following.find(({ kind, at }) => kind !== 'commits' && isSameDay(at, first.at)) ?? first
}

/** Where each row starts, in pixels. */
export function offsetsOf(rows: Row[]): number[] {
  let end = 0
  return rows.map((row) => {
    end += rowHeight(row)
    return end - rowHeight(row)
  })
}

/** The scroll position that keeps the first visible entry still when the rows change. */
export function scrollAfterChange(before: Row[], after: Row[], scrollTop: number): number {
  const [oldOffsets, newOffsets] = [offsetsOf(before), offsetsOf(after)]
  // With its time, since a session that goes on moves to the top and must not pull the view along.
  const place = ({ key, at }: Row): string => `${key} ${at}`
  const newOffsetOf = new Map(after.map((row, index) => [place(row), newOffsets[index]]))
  for (const [index, row] of before.entries()) {
    const [from = 0, to] = [oldOffsets[index], newOffsetOf.get(place(row))]
    if (isEntry(row) && from >= scrollTop && to !== undefined) return scrollTop + to - from
  }
  return scrollTop
}

/** The sessions that have the title of another in their project, as a fork has its original's. */
export function namesakeIds(rows: Row[]): Set<string> {
  const sessions = rows.flatMap((row) => (row.kind === 'session' ? row.session : []))
  const alike = [...groupBy(sessions, ({ project, title }) => `${project} ${title}`).values()]
  return new Set(
    alike.flatMap((own) =>
      own.some(({ id }) => id !== own[0]?.id) ? own.map(({ id }) => id) : [],
    ),
  )
}
