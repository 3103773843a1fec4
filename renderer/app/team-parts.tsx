import { lazy, Suspense } from 'react'
import type { TeamParts } from '../domain/team'

const Address = lazy(async () => ({ default: (await import('../features/team/Address')).Address }))
const Outlook = lazy(async () => ({ default: (await import('../features/team/Outlook')).Outlook }))

export const TEAM_PARTS: TeamParts = {
  address: (sending) => (
    <Suspense>
      <Address {...sending} />
    </Suspense>
  ),
  output: (sending) => (
    <Suspense>
      <Outlook {...sending} />
    </Suspense>
  ),
}
