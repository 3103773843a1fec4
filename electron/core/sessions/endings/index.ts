import type { Session } from '../../../../shared/models/session'
import { shorten } from '../../../../shared/shorten'
import type { Context } from '../../context'
import { type KnownSession, sessionById } from '../../db/sessions'
import { caseOf } from './case'
import { isDismissed } from './dismissals'
import { awaitsApproval } from './fate'
import { type Need, needOf } from './need'
import { type Observation, observe } from './observe'

export type Assessment = Pick<
  Session,
  | 'ending'
  | 'endingLabel'
  | 'endingDetail'
  | 'live'
  | 'awaitsApproval'
  | 'needsRecovery'
  | 'isDismissed'
>

const MAX_LABEL_CHARS = 60

const REASONS: Record<Need, string> = {
  interrupted: '',
  'open-tasks': ' It left tasks open.',
  'uncommitted-edits': ' Files that it edited are uncommitted.',
  placeholder: ' The Notes of its handoff are still the placeholder.',
}

/** Judges any number of sessions against one look at the processes. */
export async function assessor(
  context: Context,
  given?: Observation,
): Promise<(row: KnownSession) => Promise<Assessment>> {
  const observation = given ?? (await observe(context))
  return async (row) => {
    const session = caseOf(context, observation, row)
    const { ending, live, label, detail } = session.judgement
    const need = await needOf(context, observation, session)
    const wasDismissed = need !== null && isDismissed(context, row)
    return {
      ending,
      endingLabel: need === 'placeholder' ? 'Left no notes' : shorten(label, MAX_LABEL_CHARS),
      endingDetail: detail + (need === null ? '' : REASONS[need]),
      live,
      awaitsApproval: awaitsApproval(session.fate),
      needsRecovery: need !== null && !wasDismissed,
      isDismissed: wasDismissed,
    }
  }
}

/** The worktrees in which an agent is running now. */
export async function liveWorktrees(context: Context): Promise<Set<string>> {
  const observation = await observe(context)
  const worktrees = [...observation.current]
    .filter(([, runs]) => runs.some(({ state }) => state === 'running'))
    .flatMap(([id]) => sessionById(context.mirror, id) ?? [])
    .filter((row) => caseOf(context, observation, row).judgement.live)
    .flatMap(({ worktree }) => worktree ?? [])
  return new Set(worktrees)
}
