import type { Context } from '../context'
import type { SessionRow } from '../db/sessions'
import { isForgotten } from '../projects/exclusions'
import { type Assessment, assessor } from '../recover/endings'
import { RECOVERY_WINDOW_MS } from '../recover/endings/need'
import { glance } from '../recover/endings/observe'
import { recentSessionFiles } from './recent-sessions'
import { pathOf, type SessionFile, sessionRowOf } from './unindexed'

/** Once this many sessions have followed it, the user has moved on. */
const MOST_JUDGED = 3
/** A folder's name is lossy, so some of its sessions can be of another worktree. */
const MOST_READ = 8
const TAIL_BYTES = 512 * 1024

export interface PendingRecovery extends Assessment {
  row: SessionRow
}

/** The latest of a worktree's last few sessions that needs recovery. `except` is the one that asks. */
export async function pendingRecovery(
  context: Context,
  worktree: string,
  except: string | null,
): Promise<PendingRecovery | null> {
  const rows: SessionRow[] = []
  const files = recentSessionFiles(context, worktree, context.clock() - RECOVERY_WINDOW_MS)
  for (const file of files.filter(({ sessionId }) => sessionId !== except).slice(0, MOST_READ)) {
    const row = readOrNull(context, file)
    if (row?.role !== 'session') continue
    if (row.worktree !== worktree || isForgotten(context, row.sessionId, row.cwd)) continue
    if (rows.push(row) === MOST_JUDGED) break
  }
  if (rows.length === 0) return null
  const assess = await assessor(context, await glance(context))
  for (const row of rows.sort((a, b) => b.endedMs - a.endedMs)) {
    if (rows.some((other) => continues(other, row))) continue
    const assessment = await assess(row)
    if (assessment.needsRecovery) return { ...assessment, row }
  }
  return null
}

/** A fork copies the conversation with its times. The mirror may not have either file yet. */
const continues = (fork: SessionRow, row: SessionRow): boolean =>
  fork.startedMs === row.startedMs && fork.endedMs > row.endedMs

function readOrNull(context: Context, file: SessionFile): SessionRow | null {
  try {
    return sessionRowOf(context, file, TAIL_BYTES)
  } catch (error) {
    context.log.error(`Cannot read ${pathOf(file)}`, error)
    return null
  }
}
