import type { Tab } from '../../domain/DetailPane'
import type { SessionDetail } from '../../domain/entries'
import { onDemand } from '../../ui/on-demand'

const PromptComposer = onDemand(async () => (await import('./PromptComposer')).PromptComposer)
const HandoffComposer = onDemand(
  async () => (await import('./handoff/HandoffComposer')).HandoffComposer,
)

export function composerTab({ session }: SessionDetail): Tab {
  return {
    id: 'prompt',
    label: session.needsRecovery ? 'Recover' : 'Resume prompt',
    content: <PromptComposer session={session} />,
  }
}

export function handoffTab({ session }: SessionDetail): Tab {
  const isLost = session.needsRecovery || session.isDismissed
  const wish = { session: session.id, purpose: isLost ? 'recovery' : 'new' } as const
  return {
    id: 'write',
    label: session.live ? 'New handoff' : 'Save as handoff',
    content: <HandoffComposer wish={wish} session={session} />,
  }
}
