// When each session worked and when it committed, for the timeline and for `baton why`.
import { MINUTE_MS } from '../../../shared/time'
import type { Facts } from '../transcripts/facts'
import type { Message } from '../transcripts/messages'
import type { Mirror } from './open'

/** Each has a `fileId`, and loses its rows when that file is retired. */
export const WORK_TABLES = ['workMarks', 'commitCalls']

export const WORK_SCHEMA = `
  -- A session's running totals at the end of each quarter of an hour in which it worked.
  CREATE TABLE IF NOT EXISTS workMarks (
    fileId INTEGER NOT NULL,
    quarter INTEGER NOT NULL,
    atMs INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    activeMs INTEGER NOT NULL,
    promptCount INTEGER NOT NULL,
    editCount INTEGER NOT NULL,
    compactionCount INTEGER NOT NULL,
    PRIMARY KEY (fileId, quarter)
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS workMarksByTime ON workMarks (atMs);

  CREATE TABLE IF NOT EXISTS commitCalls (
    atMs INTEGER NOT NULL,
    fileId INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (atMs, fileId, seq)
  ) WITHOUT ROWID;
`

/** Midnight falls on a quarter of an hour in every time zone, so marks add up to anyone's days. */
export const QUARTER_MS = 15 * MINUTE_MS

/** For a mirror that had no marks: each session stands on its last day until it is read again. */
export const SEED_WORK_MARKS = `
  INSERT OR IGNORE INTO workMarks
  SELECT id, endedMs / ${QUARTER_MS}, endedMs, nextSeq, facts ->> 'activeMs',
    facts ->> 'promptCount', facts ->> 'editCount', facts ->> 'compactionCount'
  FROM files WHERE path IS NOT NULL AND hasExchanges`

export interface WorkMark extends Pick<
  Facts,
  'activeMs' | 'promptCount' | 'editCount' | 'compactionCount'
> {
  atMs: number
  seq: number
}

/** What a stretch of a transcript adds. */
export interface NewWork {
  /** By quarter. */
  marks: Map<number, WorkMark>
  commitCalls: { atMs: number; seq: number }[]
}

export const noNewWork = (): NewWork => ({ marks: new Map(), commitCalls: [] })

/** Opening a session and closing it again is no work. */
const WORK: ReadonlySet<string> = new Set(['prompt', 'reply', 'call', 'result', 'compaction'])

/** It may err towards yes: a commit must also have been written while the command ran. */
export const mayCommit = (command: string): boolean =>
  /\bgit\b[^\n|;&]{0,200} (commit|merge|revert)(?![\w-])/.test(command)

/** Call it for each message, once `facts` has counted it. `nearestMs` is the latest time known. */
export function noteWork(
  work: NewWork,
  { activeMs, promptCount, editCount, compactionCount }: Facts,
  { seq, entry, event, isForeseen }: Message,
  nearestMs: number,
): void {
  if (!WORK.has(event.kind) || isForeseen) return
  const atMs = Math.floor(nearestMs)
  const mark = { atMs, seq, activeMs, promptCount, editCount, compactionCount }
  work.marks.set(Math.floor(atMs / QUARTER_MS), mark)
  if (event.kind !== 'call' || entry.atMs === null) return
  const commits = [event.action, ...(event.furtherActions ?? [])].some(
    (action) => action.type === 'command' && mayCommit(action.command),
  )
  if (commits) work.commitCalls.push({ atMs: entry.atMs, seq })
}

export function saveWork(mirror: Mirror, fileId: number, { marks, commitCalls }: NewWork): void {
  for (const [quarter, mark] of marks) {
    mirror.run(
      `REPLACE INTO workMarks VALUES (:fileId, :quarter, :atMs, :seq, :activeMs, :promptCount,
         :editCount, :compactionCount)`,
      { fileId, quarter, ...mark },
    )
  }
  for (const { atMs, seq } of commitCalls) {
    mirror.run('REPLACE INTO commitCalls VALUES (?, ?, ?)', atMs, fileId, seq)
  }
}
