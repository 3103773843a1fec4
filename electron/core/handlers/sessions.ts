import { existsSync } from 'node:fs'
import { DAY_MS } from '../../../shared/time'
import { handoffsOfSession, toSummary } from '../db/handoffs'
import { findSession, forksOf, listSessions, subagentFiles } from '../db/sessions'
import { damageWarnings } from '../db/warnings'
import { forgetSession } from '../ingest/forget'
import { RECOVERY_WINDOW_MS } from '../recover/endings/need'
import { conversationItem, conversationPage, toSubagent } from './conversation'
import type { SomeHandlers } from './handler'
import { absolutePath, projectAt } from './paths'
import { exportSession, generationsOf, restoreSession } from './session-files'
import { sessionView, toSession } from './session-view'

export const handlers = {
  async 'sessions.list'(context, { project, needsRecovery, limit }) {
    const filter = {
      project: projectAt(context, project),
      // A day more, for a subagent that worked on after its session's last record.
      ...(needsRecovery ? { sinceMs: context.clock() - RECOVERY_WINDOW_MS - DAY_MS } : { limit }),
    }
    const view = await sessionView(context)
    const sessions = await Promise.all(listSessions(context.mirror, filter).map(view))
    return sessions.filter((session) => !needsRecovery || session.needsRecovery).slice(0, limit)
  },

  async 'sessions.get'(context, { id }) {
    const { mirror } = context
    const row = findSession(mirror, id)
    return {
      session: await toSession(context, row),
      subagents: subagentFiles(mirror, row).map(toSubagent),
      handoffs: handoffsOfSession(mirror, row.sessionId).map(toSummary),
      warnings: damageWarnings(mirror, row.sessionId),
      generations: generationsOf(context, row).map(({ generation, size, keptMs }) => ({
        generation,
        bytes: size,
        keptAt: new Date(keptMs).toISOString(),
      })),
    }
  },

  'sessions.conversation': conversationPage,
  'sessions.item': (context, { id, anchor }) => conversationItem(context, id, anchor),

  async 'sessions.export'(context, { id, folder, generation }) {
    const session = findSession(context.mirror, id)
    return {
      paths: await exportSession(context, session, absolutePath(context, folder), generation),
    }
  },

  async 'sessions.restore'(context, { id }) {
    return { paths: await restoreSession(context, findSession(context.mirror, id)) }
  },

  async 'sessions.forget'(context, { id }) {
    const row = findSession(context.mirror, id)
    const { transcriptPath } = await toSession(context, row)
    const forks = forksOf(context.mirror, row)
    const forgotten = await forgetSession(context, row)
    return {
      ...forgotten,
      forks,
      remainingPath: existsSync(transcriptPath) ? transcriptPath : null,
    }
  },
} satisfies SomeHandlers
