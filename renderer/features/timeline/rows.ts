import { isSameDay } from 'date-fns/isSameDay'
import type { HandoffSummary } from '../../../shared/models/handoff'
import type { Session } from '../../../shared/models/session'
import type { Commit, TimelineEntry } from '../../../shared/models/timeline'
import type { Jump, Selection } from '../../stores/navigation'

export type EntryRow = { key: string; at: string } & (
  | { kind: 'session'; session: Session }
  | { kind: 'handoff'; handoff: HandoffSummary }
  | { kind: 'commits'; project: string; commits: Commit[] }
)

export type Row = EntryRow | { kind: 'day'; key: string; at: string }

export const ROW_HEIGHTS: Record<Row['kind'], number> = {
  day: 32,
  session: 50,
  handoff: 50,
  commits: 28,
}

/** Entries under their days. A project's commits that follow one another share a row. */
export function toRows(entries: TimelineEntry[]): Row[] {
  const rows: Row[] = []
  for (const entry of entries) {
    const previous = rows.at(-1)
    if (!previous || !isSameDay(previous.at, entry.at)) {
      rows.push({ kind: 'day', key: new Date(entry.at).toDateString(), at: entry.at })
    }
    const last = rows.at(-1)
    if (
      entry.kind === 'commit' &&
      last?.kind === 'commits' &&
      last.project === entry.commit.project
    ) {
      last.commits.push(entry.commit)
    } else {
      rows.push(toRow(entry))
    }
  }
  return rows
}

function toRow(entry: TimelineEntry): EntryRow {
  const { at } = entry
  switch (entry.kind) {
    case 'session':
      return { kind: 'session', key: `session ${entry.session.id}`, at, session: entry.session }
    case 'handoff':
      return { kind: 'handoff', key: `handoff ${entry.handoff.id}`, at, handoff: entry.handoff }
    case 'commit': {
      const { project, sha } = entry.commit
      return { kind: 'commits', key: `${project} ${sha}`, at, project, commits: [entry.commit] }
    }
  }
}

export const isEntry = (row: Row): row is EntryRow => row.kind !== 'day'

export function selectionOf(row: EntryRow): Selection {
  switch (row.kind) {
    case 'session':
      return { kind: 'session', id: row.session.id }
    case 'handoff':
      return { kind: 'handoff', id: row.handoff.id }
    case 'commits':
      return { kind: 'commits', project: row.project, commits: row.commits }
  }
}

export function isSelected(row: EntryRow, selection: Selection | null): boolean {
  if (selection?.kind !== 'commits')
    return row.key === `${selection?.kind ?? ''} ${selection?.id ?? ''}`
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
  return rows.map(({ kind }) => {
    end += ROW_HEIGHTS[kind]
    return end - ROW_HEIGHTS[kind]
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
