import type { ReactNode } from 'react'
import { PageFrame } from '../domain/PageFrame'
import { useTilde } from '../domain/status'
import { HandoffComposer } from '../features/recovery/handoff/HandoffComposer'
import { SentPane } from '../features/team/SentPane'
import { useTeamState } from '../stores/team'

/** The composer, set to the team. Once the handoff is saved, its card. */
export function SendPage(): ReactNode {
  const { wish, sent } = useTeamState()
  const tilde = useTilde()
  if (sent) return <SentPane handoff={sent} isPage />
  return (
    <PageFrame title="Hand off to a teammate" facts={[wish.folder && tilde(wish.folder)]}>
      <HandoffComposer key={JSON.stringify(wish)} wish={wish} isForTeam />
    </PageFrame>
  )
}
