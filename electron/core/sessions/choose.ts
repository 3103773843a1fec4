// Which session is meant when none is named. The tray, the command, hooks and MCP all ask here.
import { WRAP_UP_MS } from '../../../shared/limits'
import type { SessionId } from '../../../shared/models/basics'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import { type KnownSession, listSessions, sessionById, type SessionRow } from '../db/sessions'
import { handoffTimeMs } from '../handoffs/current'
import { isForgotten } from '../projects/exclusions'
import type { Location } from '../projects/locate'
import { checkedOutBranch } from '../projects/repository'
import { isGreeting } from '../transcripts/title'
import { type Assessment, assessor } from './endings'
import { earliestEndInNeedMs, RECOVERY_WINDOW_MS } from './endings/need'
import { glance } from './endings/observe'
import { recentSessionFiles } from './recent-files'
import { readSessionFile, type SessionFile, sessionFilePath } from './unindexed'

const MOST_LISTED = 50
/** Once this many sessions have followed a lost one, the user has moved on, and it is not offered unasked. */
const MOST_OFFERED = 3
/** A folder's name is lossy, so some of its sessions can be of another worktree. */
const MOST_READ = 8
export const TAIL_BYTES = 512 * 1024

export interface Assessed<Session extends KnownSession = KnownSession> extends Assessment {
  row: Session
}

/**
 * The latest session of a worktree's thread of work. One in which nothing was asked counts last, and
 * before that another branch's, which is another thread.
 */
export function latestSession({ mirror }: Context, worktree: string): SessionRow | undefined {
  const branch = checkedOutBranch(worktree)
  const sessions = listSessions(mirror, { worktree, limit: MOST_LISTED })
  return (
    sessions.find((row) => isOnBranch(row, branch) && isAsked(row)) ??
    sessions.find(isAsked) ??
    sessions[0]
  )
}

/** A greeting, or a question that was answered without a look at the project, is no work to resume. */
export function isAsked(row: SessionRow): boolean {
  const { promptCount, toolCallCount, titles } = factsOf(row)
  const { opening = '' } = titles
  if (isGreeting(opening, toolCallCount > 0)) return false
  return toolCallCount > 0 || promptCount > 1 || (promptCount > 0 && !/[?？]$/.test(opening))
}

/** Whether a session went on after a handoff was written, rather than ended with it. */
export function wentOnAfter(
  session: SessionRow,
  handoff: Parameters<typeof handoffTimeMs>[0],
): boolean {
  if (!isAsked(session)) return false
  const { endedMs } = session
  const startedMs = session.startedMs ?? endedMs
  // An agent often guesses the time that it states, so the file's own time counts where it fits.
  const isSavedDuring = startedMs <= handoff.seenMs && handoff.seenMs <= endedMs + WRAP_UP_MS
  const atMs = isSavedDuring ? handoff.seenMs : handoffTimeMs(handoff)
  return startedMs > atMs || endedMs > atMs + WRAP_UP_MS
}

export const isOnBranch = (row: KnownSession, branch: string | null): boolean =>
  (factsOf(row).branches.at(-1) ?? null) === branch

/** The latest that needs recovery, else the latest that has ended. The folder's own worktree goes first. */
export async function sessionToRecover(
  context: Context,
  { project, worktree }: Location,
  except: string | null,
): Promise<SessionRow | null> {
  const assess = await assessor(context)
  const isHere = (row: SessionRow): number => Number(row.worktree === worktree)
  const rows = listSessions(context.mirror, { project })
    .filter(({ sessionId }) => sessionId !== except)
    .sort((a, b) => isHere(b) - isHere(a))
  const lost = await firstInNeed(context, rows, assess)
  if (lost) return lost.row
  const latestId = latestSession(context, worktree)?.id
  const latest = rows.find(({ id }) => id === latestId)
  for (const row of latest ? [latest, ...rows] : rows) {
    if ((await assess(row)).ending !== 'live') return row
  }
  return null
}

/** What `sessionToRecover` gives, if that needs recovery and is among the worktree's last few. Needs no index. */
export async function recoveryToOffer(
  context: Context,
  worktree: string,
  except: string | null,
): Promise<Assessed | null> {
  const sessions: KnownSession[] = []
  const files = recentSessionFiles(context, worktree, context.clock() - RECOVERY_WINDOW_MS)
  for (const file of files.filter(({ sessionId }) => sessionId !== except).slice(0, MOST_READ)) {
    const session = readOrNull(context, file)
    if (session?.role !== 'session' || session.worktree !== worktree) continue
    if (isForgotten(context, session.sessionId, session.cwd)) continue
    if (sessions.push(session) === MOST_OFFERED) break
  }
  if (sessions.length === 0) return null
  // A fork copies the conversation with its times. The mirror, which would tell, may lack either file.
  const isForked = ({ startedMs, endedMs }: KnownSession): boolean =>
    sessions.some((fork) => fork.startedMs === startedMs && fork.endedMs > endedMs)
  const unforked = sessions.filter((one) => !isForked(one)).sort((a, b) => b.endedMs - a.endedMs)
  return firstInNeed(context, unforked, await assessor(context, await glance(context)))
}

async function firstInNeed<Session extends KnownSession>(
  context: Context,
  rows: readonly Session[],
  assess: (row: KnownSession) => Promise<Assessment>,
): Promise<Assessed<Session> | null> {
  for (const row of rows.filter(({ endedMs }) => endedMs >= earliestEndInNeedMs(context))) {
    const assessment = await assess(row)
    if (assessment.needsRecovery) return { ...assessment, row }
  }
  return null
}

/** After `/clear` an MCP server lives on, while the id that it was started with is of the past. */
export async function callersSession(
  context: Context,
  project: string,
  id: string,
): Promise<SessionId | null> {
  const named = sessionById(context.mirror, id)
  if (named?.project !== project) return null
  const assess = await assessor(context)
  for (const row of [
    named,
    ...listSessions(context.mirror, { worktree: named.worktree, limit: MOST_LISTED }),
  ]) {
    if ((await assess(row)).ending === 'live') return row.sessionId as SessionId
  }
  return named.sessionId as SessionId
}

function readOrNull(context: Context, file: SessionFile): KnownSession | null {
  try {
    return readSessionFile(context, file, TAIL_BYTES)
  } catch (error) {
    context.log.error(`Cannot read ${sessionFilePath(file)}`, error)
    return null
  }
}
