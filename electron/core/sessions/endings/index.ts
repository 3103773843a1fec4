import type { LiveState, Session } from '../../../../shared/models/session'
import { shorten } from '../../../../shared/shorten'
import type { Context } from '../../context'
import { type KnownSession, sessionById, type SessionRow } from '../../db/sessions'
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
  placeholder: ' It ended without filling in the Notes of its handoff.',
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

export interface LiveSession {
  row: SessionRow
  state: LiveState['state']
  /** The latest record of the session or any of its subagents. */
  activeAtMs: number
}

/** The sessions in which an agent is running now. */
export function liveSessions(context: Context, observation: Observation): LiveSession[] {
  return [...observation.current]
    .filter(([, runs]) => runs.some(({ state }) => state === 'running'))
    .flatMap(([id]) => sessionById(context.mirror, id) ?? [])
    .flatMap((row) => {
      const { judgement, activeAtMs } = caseOf(context, observation, row)
      return judgement.live ? { row, state: judgement.live.state, activeAtMs } : []
    })
}
