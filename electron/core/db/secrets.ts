import { hasPrefix } from '../system/database'
import type { Mirror } from './open'

export interface Owner {
  sessionId: string | null
  folders: string[]
}

interface OwnerRow {
  sessionId: string | null
  cwd?: string | null
  worktree: string | null
  project: string | null
}

/** The session and the handoff whose ids start so, as far as the mirror has them. */
export function findOwners(
  mirror: Mirror,
  session: string | null,
  handoff: string | null,
): Owner[] {
  const first = (select: string, column: string, prefix: string | null): OwnerRow | undefined =>
    prefix === null
      ? undefined
      : mirror.get(`${select} WHERE ${hasPrefix(column)} ORDER BY ${column} LIMIT 1`, { prefix })
  return [
    first('SELECT sessionId, cwd, worktree, project FROM sessions', 'sessionId', session),
    first('SELECT sessionId, worktree, project FROM handoffs', 'id', handoff),
  ]
    .filter((row) => row !== undefined)
    .map(({ sessionId, cwd, worktree, project }) => ({
      sessionId,
      folders: [cwd ?? [], worktree ?? [], project ?? []].flat(),
    }))
}

/** Most files have none, and `instr` spares parsing their facts. */
const SECRETS = `SELECT DISTINCT secret.value FROM files, json_each(
  CASE WHEN instr(facts, '"secrets":') THEN facts ELSE '{}' END, '$.secrets') AS secret`

export const secretsInSession = (mirror: Mirror, sessionId: string): string[] =>
  mirror.column(`${SECRETS} WHERE sessionId = +?`, sessionId)

export const secretsInProject = (mirror: Mirror, project: string): string[] =>
  mirror.column(
    `${SECRETS} WHERE sessionId IN (SELECT sessionId FROM sessions WHERE project = +?)`,
    project,
  )
