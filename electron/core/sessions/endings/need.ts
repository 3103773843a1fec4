import type { Ending } from '../../../../shared/models/session'
import { DAY_MS } from '../../../../shared/time'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import { mayHavePlaceholder } from '../../db/handoffs'
import { continuationsOf, listSessions } from '../../db/sessions'
import type { Case } from './case'
import { handoffNews } from './handoffs'
import type { Observation } from './observe'
import { hasUncommittedEdits } from './uncommitted'

/** Why a session needs recovery. */
export type Need = 'interrupted' | 'open-tasks' | 'uncommitted-edits' | 'placeholder'

export const RECOVERY_WINDOW_MS = 14 * DAY_MS

/** A day more than the window, for a subagent that worked on after its session's last record. */
export const earliestEndInNeedMs = ({ clock }: Context): number =>
  clock() - RECOVERY_WINDOW_MS - DAY_MS

const INTERRUPTED: Ending[] = ['cut-off', 'api-error', 'usage-limit', 'context-full']

/** Null where it needs none. A dismissal is not taken into account. */
export async function needOf(
  context: Context,
  observation: Observation,
  session: Case,
): Promise<Need | null> {
  const { facts, activeAtMs, judgement } = session
  const { ending } = judgement
  if (ending === 'live' || ending === 'unknown') return null
  if (context.clock() - activeAtMs > RECOVERY_WINDOW_MS) return null

  const isInterrupted = INTERRUPTED.includes(ending)
  const hasDied = isInterrupted || ending === 'killed-idle'
  // Nearly every session ends well, and then only a handoff's placeholder has a say.
  if (!hasDied && !mayHavePlaceholder(context.mirror, session.row.project)) return null
  const news = handoffNews(context, session)
  if (news === 'written' || (!hasDied && news !== 'placeholder')) return null
  if (wasResumed(session) || wasForked(context, observation, session)) return null

  if (facts.turn.isScripted) {
    const isWorthIt = isInterrupted && isLatestScripted(context, session)
    return isWorthIt && (await hasUncommittedEdits(context, session)) ? 'interrupted' : null
  }
  if (isInterrupted) return 'interrupted'
  if (ending === 'killed-idle') {
    if (facts.looseEnds.openTaskIds.length > 0) return 'open-tasks'
    if (await hasUncommittedEdits(context, session)) return 'uncommitted-edits'
  }
  return news === 'placeholder' ? 'placeholder' : null
}

/** Opened again and closed without a prompt, which leaves no trace in the transcript. */
function wasResumed({ runs: [latest, earlier], activeAtMs }: Case): boolean {
  return earlier !== undefined && latest?.state === 'gone' && (latest.startedAtMs ?? 0) > activeAtMs
}

function wasForked({ mirror }: Context, observation: Observation, { row }: Case): boolean {
  return continuationsOf(mirror, row).some(
    (fork) =>
      fork.endedMs > row.endedMs ||
      observation.runsOf(fork.sessionId).some(({ state }) => state === 'running'),
  )
}

/** A script that fails tends to fail on every run, so only a project's last one counts. */
function isLatestScripted({ mirror }: Context, { row }: Case): boolean {
  const since = listSessions(mirror, { project: row.project, sinceMs: row.endedMs })
  const latest = since.find((other) => factsOf(other).turn.isScripted) ?? row
  return latest.sessionId === row.sessionId
}
