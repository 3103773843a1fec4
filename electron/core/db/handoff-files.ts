import { settleStates } from './handoffs'
import type { Mirror } from './open'

/** A file that was looked at as a handoff. */
export interface HandoffFileRow {
  path: string
  project: string | null
  worktree: string | null
  stamp: string
  handoffId: string | null
  problem: string | null
}

/** Without those of teams. */
export const handoffFiles = (mirror: Mirror): HandoffFileRow[] =>
  mirror.all('SELECT * FROM handoffFiles WHERE teamFolder IS NULL')

/** With those of teams. */
export const handoffFilesIn = (mirror: Mirror, worktree: string): HandoffFileRow[] =>
  mirror.all('SELECT * FROM handoffFiles WHERE worktree = +?', worktree)

export function saveHandoffFile(mirror: Mirror, file: HandoffFileRow): void {
  mirror.run(
    'REPLACE INTO handoffFiles VALUES (:path, :project, :worktree, :stamp, :handoffId, :problem, NULL)',
    file,
  )
  settleStates(mirror, file.path)
}

export function removeHandoffFile(mirror: Mirror, path: string): void {
  mirror.run('DELETE FROM handoffFiles WHERE path = ?', path)
  settleStates(mirror, path)
}

/** A call that wrote to a handoff file, and succeeded. */
export interface HandoffWrite {
  fileId: number
  seq: number
  path: string
  isImported: number
  sessionId: string
  project: string | null
  worktree: string | null
  doneMs: number | null
}

export function handoffWrites(mirror: Mirror): HandoffWrite[] {
  return mirror.all(
    `SELECT w.*, s.sessionId, s.project, s.worktree, result.atMs AS doneMs FROM handoffWrites w
     CROSS JOIN messages result ON result.fileId = w.fileId AND result.callSeq = w.seq
     CROSS JOIN files ON files.id = w.fileId JOIN sessions s ON s.sessionId = files.sessionId
     WHERE result.kind = 'result' ORDER BY doneMs`,
  )
}

export function markImported(mirror: Mirror, { fileId, seq }: HandoffWrite): void {
  mirror.run('UPDATE handoffWrites SET isImported = 1 WHERE fileId = ? AND seq = ?', fileId, seq)
}

export function saveHandoffWrite(mirror: Mirror, fileId: number, seq: number, path: string): void {
  mirror.run('INSERT OR IGNORE INTO handoffWrites VALUES (?, ?, ?, 0)', fileId, seq, path)
}

/** Those that have a result. */
export function countHandoffWrites(mirror: Mirror): number {
  const [count = 0] = mirror.column<number>(
    `SELECT count(*) FROM handoffWrites w
     CROSS JOIN messages result ON result.fileId = w.fileId AND result.callSeq = w.seq`,
  )
  return count
}

/** Files that were looked at for their name or place, and are no handoff or only an earlier version of one. */
export function filesThatAreNoHandoff(mirror: Mirror): string[] {
  return mirror.column<string>(
    'SELECT path FROM handoffFiles WHERE handoffId IS NULL AND problem IS NULL ORDER BY path',
  )
}
