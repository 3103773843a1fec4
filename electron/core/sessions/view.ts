import type { Output, ParsedInput } from '../../../shared/contract'
import type { SessionId } from '../../../shared/models/basics'
import type { Session } from '../../../shared/models/session'
import { isoOrNull } from '../../../shared/time'
import type { Context } from '../context'
import { type WithFacts, withFacts } from '../db/files'
import { type KnownSession, listSessions, shortSessionId } from '../db/sessions'
import { projectAt } from '../projects/given-paths'
import { type Assessment, assessor } from './endings'
import { earliestEndInNeedMs } from './endings/need'

export type SessionView = (row: KnownSession) => Promise<Session>

/** For several sessions, which then share one look at the running processes. */
export async function sessionView(context: Context): Promise<SessionView> {
  const assess = await assessor(context)
  const { settings, mirror } = context
  return async (given) => {
    const row = withFacts(given)
    return describe({ settings, mirror }, row, await assess(row))
  }
}

export async function toSession(context: Context, row: KnownSession): Promise<Session> {
  return (await sessionView(context))(row)
}

function describe(
  { settings, mirror }: Pick<Context, 'settings' | 'mirror'>,
  row: WithFacts<KnownSession>,
  assessment: Assessment,
): Session {
  const { facts } = row
  const { checkpointTokens, ceilingTokens } = settings
  return {
    id: row.sessionId as SessionId,
    shortId: shortSessionId(mirror, row.sessionId),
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
  const sessions = await Promise.all(listSessions(context.mirror, filter).map(view))
  return sessions.filter((session) => !needsRecovery || session.needsRecovery).slice(0, limit)
}
