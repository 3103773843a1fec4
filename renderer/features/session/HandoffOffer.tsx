import type { ReactNode } from 'react'
import type { Session } from '../../../shared/models/session'
import { useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import { useNow } from '../../domain/status'
import { Callout } from '../../ui/Callout'
import { useRested } from '../../ui/use-rested'

const OFFER_FOR_MS = 24 * 3_600_000
/** The answer takes a read of the whole session, so arrowing past one asks nothing. */
const REST_MS = 500

/** For a session that has lately ended with work in flight. One that was lost has its recovery. */
export function HandoffOffer({ session }: { session: Session }): ReactNode {
  const { id, live, endedAt, needsRecovery, isDismissed } = session
  const now = useNow()
  const isRecent = endedAt !== null && Date.parse(now) - Date.parse(endedAt) < OFFER_FOR_MS
  const isDue = isRecent && !live && !needsRecovery && !isDismissed
  const hasRested = useRested(true, REST_MS, false)
  const offer = useQuery('writing.offer', isDue && hasRested ? { session: id } : null).data
  if (!offer) return null
  return (
    <Callout
      tone="accent"
      lead="Work is still open"
      actions={<CommandButton id="recovery.write">Write handoff…</CommandButton>}
    >
      {offer.question}
    </Callout>
  )
}
