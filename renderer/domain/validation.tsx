import type { ReactNode } from 'react'
import { STATUS_WORDS, statusWord } from '../../shared/format/validation'
import type { HandoffId } from '../../shared/models/basics'
import type { HandoffSummary } from '../../shared/models/handoff'
import type { HandoffStatus, ValidationStatus } from '../../shared/models/validation'
import { call } from '../api/bridge'
import { type Loader, useLoader, WORKSPACE } from '../api/use-query'
import { showTab } from '../stores/navigation'
import { StatusMark } from '../ui/StatusMark'
import type { Mark } from './entries'

export const STATUS_MARKS: Record<ValidationStatus, Mark> = {
  current: { shape: 'check', tone: 'ok' },
  'moved-on': { shape: 'check', tone: 'dim' },
  drifted: { shape: 'half', tone: 'warn' },
  unknown: { shape: 'dashed-ring', tone: 'dim' },
}

const GATHER_MS = 60
const MOST_IN_A_CALL = 200

let batch: { ids: HandoffId[]; answer: Promise<HandoffStatus[]> } | null = null

/** Rows that come into view together share one call, and so one look at each worktree. */
async function statusOf(id: HandoffId): Promise<HandoffStatus | null> {
  if (!batch || batch.ids.length === MOST_IN_A_CALL) {
    const ids: HandoffId[] = []
    const answer = new Promise((resolve) => setTimeout(resolve, GATHER_MS)).then(() => {
      if (batch?.ids === ids) batch = null
      return call('validation.statuses', { ids })
    })
    batch = { ids, answer }
  }
  batch.ids.push(id)
  return (await batch.answer).find((status) => status.id === id) ?? null
}

const STATUS: Loader<HandoffId, HandoffStatus | null> = {
  name: 'validation.status',
  subjects: WORKSPACE,
  load: statusOf,
}

export function useHandoffStatus(id: HandoffId | null): HandoffStatus | null {
  const { data } = useLoader(STATUS, id)
  return data?.id === id ? data : null
}

/** For a row in a list. Null while it is not known, and for a version that has been replaced. */
export function useStatusWord(handoff: HandoffSummary | null): ReactNode {
  const checked = useHandoffStatus(handoff?.state === 'current' ? handoff.id : null)
  if (!checked || checked.status === 'unknown') return null
  return (
    <span className={STATUS_MARKS[checked.status].tone} title={checked.summary}>
      {STATUS_WORDS[checked.status]}
    </span>
  )
}

/** A handoff's status, which leads to its evidence. */
export function ValidationLink({ handoff }: { handoff: HandoffSummary }): ReactNode {
  const checked = useHandoffStatus(handoff.id)
  const status = checked?.status ?? 'unknown'
  return (
    <button type="button" title={checked?.summary} onClick={() => showTab('against-head')}>
      <StatusMark {...STATUS_MARKS[status]}>
        {checked ? statusWord(status, handoff.state !== 'current') : 'Not checked yet'}
      </StatusMark>
    </button>
  )
}
