import { BatonError } from '../../../shared/errors'
import type { HandoffId } from '../../../shared/models/basics'
import type { HandoffContent, HandoffSummary } from '../../../shared/models/handoff'
import { dialectsWith, type Traits } from '../dialects/traits'
import { hasPrefix } from '../system/database'
import { indexTerms } from './index-terms'
import type { Mirror } from './open'
import { firstPassage, indexPassages, removePassages } from './passages'

/** One version, without its text. Secrets are hidden in all that the mirror holds of a handoff. */
export interface HandoffRow extends Omit<HandoffSummary, 'writtenAt' | 'hasTimeOfDay'> {
  writtenMs: number
  hasTimeOfDay: number
  /** When the file got this content. Versions of one file are ordered by it. */
  seenMs: number
}

export interface HandoffBody {
  content: HandoffContent
  text: string
}

const HANDOFF_COLUMNS = `handoffs.id, handoffs.path, handoffs.project, handoffs.worktree,
  state, origin, sessionId, seenMs, writtenMs, hasTimeOfDay, dateSource, dialect, title,
  headline, nextStep, branch`
const SELECT = `SELECT ${HANDOFF_COLUMNS} FROM handoffs`
const NEWEST_FIRST = 'ORDER BY writtenMs DESC, seenMs DESC, handoffs.id'

const hasTrait = (trait: keyof Traits): string =>
  `dialect IN ('${dialectsWith(trait).join("', '")}')`

export function toSummary({ writtenMs, hasTimeOfDay, seenMs, ...row }: HandoffRow): HandoffSummary {
  return { ...row, writtenAt: new Date(writtenMs).toISOString(), hasTimeOfDay: hasTimeOfDay === 1 }
}

export const handoffById = (mirror: Mirror, id: string): HandoffRow | undefined =>
  mirror.get(`${SELECT} WHERE id = ?`, id)

/** Takes an id or a unique start of one. */
export function findHandoff(mirror: Mirror, prefix: string): HandoffRow {
  const [first, second] = mirror.all<HandoffRow>(`${SELECT} WHERE ${hasPrefix('id')} LIMIT 2`, {
    prefix,
  })
  if (!first) throw new BatonError('not-found', `No handoff has an id that starts with ${prefix}.`)
  if (!second) return first
  const message = `Several handoffs start with ${prefix}, such as ${first.id} and ${second.id}. Give more of the id.`
  throw new BatonError('ambiguous', message)
}

export function handoffBody(mirror: Mirror, id: HandoffId): HandoffBody {
  const row = mirror.get<{ content: string; text: string }>(
    'SELECT content, text FROM handoffs WHERE id = ?',
    id,
  )
  if (!row) throw new BatonError('not-found', `Handoff ${id} is no longer in the mirror.`)
  return { content: JSON.parse(row.content) as HandoffContent, text: row.text }
}

export function listHandoffs(
  mirror: Mirror,
  project: string | null,
  versions: boolean,
): HandoffRow[] {
  return mirror.all(
    `${SELECT} WHERE (:project IS NULL OR project = :project) AND (:versions OR state != 'earlier')
     ${NEWEST_FIRST}`,
    { project, versions: Number(versions) },
  )
}

/** Newest first. */
export const versionsOf = (mirror: Mirror, path: string): HandoffRow[] =>
  mirror.all(`${SELECT} WHERE path = ? ORDER BY state = 'earlier', seenMs DESC, rowId DESC`, path)

export const handoffsOfSession = (mirror: Mirror, sessionId: string): HandoffRow[] =>
  mirror.all(`${SELECT} WHERE sessionId = ? ${NEWEST_FIRST}`, sessionId)

/** The handoff that a file holds now. In a linked worktree it can be the main worktree's. */
export function handoffInFile(mirror: Mirror, path: string): HandoffRow | undefined {
  return mirror.get(`${SELECT} JOIN handoffFiles f ON f.handoffId = id WHERE f.path = ?`, path)
}

/** The handoffs on disk for a worktree, each with the file there that holds it. */
export function handoffsInWorktree(
  mirror: Mirror,
  worktree: string,
): (HandoffRow & { file: string })[] {
  return mirror.all(
    `SELECT ${HANDOFF_COLUMNS}, f.path AS file FROM handoffs JOIN handoffFiles f ON f.handoffId = id
     WHERE f.worktree = +?`,
    worktree,
  )
}

/** Where each handoff was last read from the disk. */
export function placesOfHandoffs(
  mirror: Mirror,
): Pick<HandoffRow, 'path' | 'project' | 'worktree'>[] {
  return mirror.all(
    `SELECT path, project, worktree FROM handoffs
     WHERE state != 'earlier' AND origin = 'file' AND NOT ${hasTrait('isAboutOtherRepository')}`,
  )
}

export function withSameContent(mirror: Mirror, contentHash: string): HandoffRow[] {
  return mirror.all(`${SELECT} WHERE contentHash = ?`, contentHash)
}

export const handoffIds = (mirror: Mirror): string[] => mirror.column('SELECT id FROM handoffs')

export function saveHandoff(
  mirror: Mirror,
  row: HandoffRow & { contentHash: string },
  { content, text }: HandoffBody,
): void {
  removeHandoffs(mirror, [row])
  const { lastInsertRowid } = mirror.run(
    `INSERT INTO handoffs VALUES (NULL, :id, :path, :contentHash, :project, :worktree, :state,
       :origin, :sessionId, :seenMs, :writtenMs, :hasTimeOfDay, :dateSource, :dialect, :title,
       :headline, :nextStep, :branch, :content, :text)`,
    { ...row, content: JSON.stringify(content), text },
  )
  const terms = indexTerms(`${text}\n${row.path.split(/[\\/]/).at(-1) ?? ''}`)
  mirror.run('INSERT INTO handoffIndex (rowid, text) VALUES (?, ?)', Number(lastInsertRowid), terms)
  indexPassages(mirror, [firstPassage(-Number(lastInsertRowid))])
  settleStates(mirror, row.path)
}

export function removeHandoffs(mirror: Mirror, versions: readonly { id: string }[]): void {
  for (const { id } of versions) {
    const sql = 'DELETE FROM handoffs WHERE id = ? RETURNING rowId, path, contentHash'
    const removed = mirror.get<{ rowId: number; path: string; contentHash: string }>(sql, id)
    if (!removed) continue
    mirror.run('DELETE FROM handoffIndex WHERE rowid = ?', removed.rowId)
    removePassages(mirror, -removed.rowId)
    settleStates(mirror, removed.path)
    for (const twin of withSameContent(mirror, removed.contentHash)) settleFile(mirror, twin.path)
  }
}

/** Also settles the files that share a content with this one, since either may be the other, renamed. */
export function settleStates(mirror: Mirror, path: string): void {
  const twins = mirror.column<string>(
    `SELECT DISTINCT twin.path FROM handoffs own
     CROSS JOIN handoffs twin INDEXED BY handoffsByContent USING (contentHash)
     WHERE own.path = :path AND twin.path != :path AND twin.project IS own.project`,
    { path },
  )
  for (const one of [path, ...twins]) settleFile(mirror, one)
}

/**
 * The version in the file is current. With no file, the newest stands for it as deleted, unless it
 * was renamed: another file of the project has had that content, and is there or was seen later.
 */
function settleFile(mirror: Mirror, path: string): void {
  mirror.run(
    `WITH file AS (SELECT handoffId FROM handoffFiles WHERE path = :path AND handoffId IS NOT NULL),
       newest AS (SELECT id FROM handoffs WHERE path = :path ORDER BY seenMs DESC, rowId DESC LIMIT 1),
       settled AS (SELECT id, CASE
         WHEN id IN file THEN 'current'
         WHEN id NOT IN newest OR EXISTS (SELECT 1 FROM file) THEN 'earlier'
         WHEN origin = 'import' THEN 'current'
         WHEN EXISTS (
           SELECT 1 FROM handoffs twin INDEXED BY handoffsByContent
           JOIN handoffs later ON later.path = twin.path
           WHERE twin.contentHash = own.contentHash AND twin.project IS own.project
             AND ((later.seenMs, later.rowId) > (own.seenMs, own.rowId)
               OR later.id = (SELECT handoffId FROM handoffFiles WHERE path = later.path))
         ) THEN 'earlier' ELSE 'deleted' END AS state
         FROM handoffs own WHERE path = :path)
     UPDATE handoffs SET state = settled.state FROM settled
     WHERE handoffs.id = settled.id AND handoffs.state != settled.state`,
    { path },
  )
}

export function setWriter(mirror: Mirror, id: string, sessionId: string | null): void {
  mirror.run('UPDATE handoffs SET sessionId = ? WHERE id = ?', sessionId, id)
}

/** With a null worktree, each keeps its own. */
export function moveHandoffs(
  mirror: Mirror,
  from: string,
  to: Pick<HandoffRow, 'project' | 'worktree'>,
): void {
  const sql =
    'UPDATE handoffs SET project = :project, worktree = coalesce(:worktree, worktree) WHERE project = :from'
  mirror.run(sql, { ...to, from })
}

export interface HandoffActivity {
  project: string
  worktree: string | null
  handoffCount: number
  writtenMs: number
}

export function handoffActivity(mirror: Mirror, nowMs: number): HandoffActivity[] {
  // A team's handoff is about another repository, which is no worktree of the team's project.
  // A date in the future is a typo or another zone, and must not keep a project on top.
  return mirror.all(
    `SELECT project, iif(min(${hasTrait('isAboutOtherRepository')}), NULL, worktree) AS worktree,
       count(*) AS handoffCount,
       max(iif(writtenMs > :nowMs, min(seenMs, :nowMs), writtenMs)) AS writtenMs
     FROM handoffs WHERE project IS NOT NULL AND state != 'earlier' GROUP BY project, handoffs.worktree`,
    { nowMs },
  )
}

export function countHandoffs(mirror: Mirror): number {
  return mirror.column<number>("SELECT count(*) FROM handoffs WHERE state != 'earlier'")[0] ?? 0
}

/** Versions that neither a file, git nor a transcript can give again. */
export function replacedVersions(mirror: Mirror): { id: string }[] {
  return mirror.all("SELECT id FROM handoffs WHERE state != 'current' AND origin = 'file'")
}

/** Every version in a project that is stated or was seen to be this recent. */
export function handoffsSince(mirror: Mirror, project: string, sinceMs: number): HandoffRow[] {
  return mirror.all(`${SELECT} WHERE project = ? AND max(writtenMs, seenMs) >= ?`, project, sinceMs)
}

export function mayHavePlaceholder(mirror: Mirror, project: string | null): boolean {
  const sql = `SELECT 1 FROM handoffs WHERE project = ? AND ${hasTrait('placeholder')}`
  return mirror.get(sql, project) !== undefined
}

/** Their team's repository keeps these, and the archive does not. */
export const teamHandoffIds = (mirror: Mirror): string[] =>
  mirror.column(
    `SELECT id FROM handoffs WHERE path IN (SELECT path FROM handoffFiles WHERE teamFolder IS NOT NULL)`,
  )
