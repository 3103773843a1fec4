import path from 'node:path'
import type { Context } from '../context'
import type { SessionRow } from '../db/sessions'
import { isForgotten } from '../projects/exclusions'
import { type Assessment, assessor } from '../recover/endings'
import { RECOVERY_WINDOW_MS } from '../recover/endings/need'
import { glance } from '../recover/endings/observe'
import { transcriptRoots } from '../sources/roots'
import { statOrNull } from '../system/files'
import { claude } from '../transcripts/claude'
import { mayHoldSessionsIn } from '../transcripts/claude/layout'
import { namesIn } from '../write/files'
import { sessionRowOf } from './unindexed'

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
  for (const file of recentTranscripts(context, worktree, except)) {
    const row = readOrNull(context, file)
    if (row?.worktree !== worktree || isForgotten(context, row.sessionId, row.cwd)) continue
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

/** Newest first. */
function recentTranscripts(context: Context, worktree: string, except: string | null): string[] {
  const folders = transcriptRoots(context)
    .filter(({ format }) => format === claude)
    .map(({ root }) => path.join(root, claude.transcriptsFolders[0]))
    .flatMap((parent) =>
      namesIn(parent)
        .filter(mayHoldSessionsIn(worktree))
        .map((name) => path.join(parent, name)),
    )
  const isOtherSession = (name: string): boolean => {
    const identity = claude.identify(`${claude.transcriptsFolders[0]}/any/${name}`)
    return identity?.role === 'session' && identity.sessionId !== except
  }
  return folders
    .flatMap((folder) =>
      namesIn(folder)
        .filter(isOtherSession)
        .map((name) => folder + path.sep + name),
    )
    .map((file) => ({ file, modifiedMs: statOrNull(file)?.mtimeMs ?? 0 }))
    .filter(({ modifiedMs }) => context.clock() - modifiedMs < RECOVERY_WINDOW_MS)
    .sort((a, b) => b.modifiedMs - a.modifiedMs)
    .slice(0, MOST_READ)
    .map(({ file }) => file)
}

function readOrNull(context: Context, file: string): SessionRow | null {
  try {
    return sessionRowOf(context, file, TAIL_BYTES)
  } catch (error) {
    context.log.error(`Cannot read ${file}`, error)
    return null
  }
}
