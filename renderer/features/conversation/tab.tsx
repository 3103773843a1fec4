import { lazy } from 'react'
import type { SessionDetail } from '../../domain/entries'
import type { Tab } from '../../ui/Tabs'

const Conversation = lazy(async () => ({ default: (await import('./Conversation')).Conversation }))

export function conversationTab(detail: SessionDetail): Tab {
  return {
    id: 'conversation',
    label: 'Conversation',
    isBare: true,
    content: <Conversation detail={detail} />,
  }
}
