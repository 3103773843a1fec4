import type { Output, ParsedInput } from '../../../shared/contract'
import type { SessionId } from '../../../shared/models/basics'
import type { Session } from '../../../shared/models/session'
import { isoOrNull } from '../../../shared/time'
import type { Context } from '../context'
import { type WithFacts, withFacts } from '../db/files'
import { type KnownSession, listSessions, shortSessionId } from '../db/sessions'
import { inSnapshot } from '../db/snapshot'
import { projectAt } from '../projects/given-paths'
import { type Assessment, assessor } from './endings'
import { earliestEndInNeedMs } from './endings/need'

export type SessionView = (row: KnownSession) => Promise<Session>

/** For several sessions, which then share one look at the running processes. */
export async function sessionView(context: Context): Promise<SessionView> {
  const assess = await assessor(context)
  return async (given) => {
    const row = withFacts(given)
    const shortId = shortSessionId(context.mirror, row.sessionId)
    return describe(context, row, { shortId, ...(await assess(row)) })
  }
}

export async function toSession(context: Context, row: KnownSession): Promise<Session> {
  return (await sessionView(context))(row)
}

function describe(
  { settings }: Context,
  row: WithFacts<KnownSession>,
  { shortId, ...assessment }: Assessment & Pick<Session, 'shortId'>,
): Session {
  const { facts } = row
  const { checkpointTokens, ceilingTokens } = settings
  return {
    id: row.sessionId as SessionId,
    shortId,
    agent: row.agent,
    cwd: row.cwd,
    project: row.project,
    worktree: row.worktree,
    branch: facts.branches.at(-1) ?? null,
    title: row.title,
    startedAt: isoOrNull(facts.startedAtMs),
    endedAt: isoOrNull(facts.endedAtMs),
    activeMs: facts.activeMs,
    promptCount: facts.promptCount,
    toolCallCount: facts.toolCallCount,
    editCount: facts.editCount,
    toolErrorCount: facts.toolErrorCount,
    compactionCount: facts.compactionCount,
    context: facts.contextTokens
      ? { tokens: facts.contextTokens, checkpointTokens, ceilingTokens }
      : null,
    ...assessment,
    resumable: row.source === 'transcript' && row.role === 'session',
    source: row.source,
    transcriptPath: row.source === 'fragments' ? row.path.replace(/#[^#]*$/, '') : row.path,
  }
}

export async function describeSessions(
  context: Context,
  { project, needsRecovery, limit }: ParsedInput<'sessions.list'>,
): Promise<Output<'sessions.list'>> {
  const filter = {
    project: projectAt(context, project),
    ...(needsRecovery ? { sinceMs: earliestEndInNeedMs(context) } : { limit }),
  }
  const view = await sessionView(context)
  const { mirror, archive } = context
  const sessions = await inSnapshot([mirror, archive], () =>
    Promise.all(listSessions(mirror, filter).map(view)),
  )
  return sessions.filter((session) => !needsRecovery || session.needsRecovery).slice(0, limit)
}
