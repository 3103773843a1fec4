import { hasPrefix } from '../system/database'
import type { Mirror } from './open'
import { HAS_SECRETS } from './schema'

interface Owner {
  sessionId: string | null
  worktree: string | null
  project: string | null
}

/** Of the first session whose id starts so. */
export function sessionOwner(
  mirror: Mirror,
  prefix: string,
): (Owner & { cwd: string | null }) | undefined {
  return mirror.get(
    `SELECT sessionId, cwd, worktree, project FROM sessions WHERE ${hasPrefix('sessionId')}
     ORDER BY sessionId LIMIT 1`,
    { prefix },
  )
}

export function handoffOwner(mirror: Mirror, prefix: string): Owner | undefined {
  return mirror.get(
    `SELECT sessionId, worktree, project FROM handoffs WHERE ${hasPrefix('id')} ORDER BY id LIMIT 1`,
    { prefix },
  )
}

const SECRETS = `SELECT DISTINCT secret.value FROM files, json_each(facts, '$.secrets') AS secret
  WHERE ${HAS_SECRETS}`

/** Its subagents' too. */
export const secretsInSession = (mirror: Mirror, sessionId: string): string[] =>
  mirror.column(`${SECRETS} AND sessionId = +?`, sessionId)

export const secretsInProject = (mirror: Mirror, project: string): string[] =>
  mirror.column(
    `${SECRETS} AND sessionId IN (SELECT sessionId FROM files
       WHERE isListed AND cwd IN (SELECT cwd FROM folders WHERE project = +?))`,
    project,
  )
