import type { SessionId } from '../../../shared/models/basics'
import type { Session } from '../../../shared/models/session'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import type { SessionRow } from '../db/sessions'

const timeOf = (ms: number | null): string | null =>
  ms === null ? null : new Date(ms).toISOString()

export function toSession(context: Context, row: SessionRow): Session {
  const facts = factsOf(row)
  const { checkpointTokens, ceilingTokens } = context.settings
  return {
    id: row.sessionId as SessionId,
    agent: row.agent,
    cwd: row.cwd,
    project: row.project,
    worktree: row.worktree,
    branch: facts.branches.at(-1) ?? null,
    title: row.title,
    startedAt: timeOf(facts.startedAtMs),
    endedAt: timeOf(facts.endedAtMs),
    activeMs: facts.activeMs,
    promptCount: facts.promptCount,
    toolCallCount: facts.toolCallCount,
    editCount: facts.editCount,
    toolErrorCount: facts.toolErrorCount,
    compactionCount: facts.compactionCount,
    context: facts.contextTokens
      ? { tokens: facts.contextTokens, checkpointTokens, ceilingTokens }
      : null,
    ending: 'unknown',
    endingDetail: 'Baton has not checked how it ended.',
    needsRecovery: false,
    resumable: row.source === 'transcript',
    source: row.source,
    transcriptPath: row.source === 'fragments' ? row.path.replace(/#[^#]*$/, '') : row.path,
  }
}
