import { lazy } from 'react'
import type { SessionDetail } from '../../domain/entries'
import type { Tab } from '../../ui/Tabs'

const PromptComposer = lazy(async () => ({
  default: (await import('./PromptComposer')).PromptComposer,
}))

export function composerTab({ session }: SessionDetail): Tab {
  return {
    id: 'prompt',
    label: session.needsRecovery ? 'Recover' : 'Resume prompt',
    content: <PromptComposer session={session} />,
  }
}
