import type { SessionDetail } from '../../domain/entries'
import { onDemand } from '../../ui/on-demand'
import type { Tab } from '../../ui/Tabs'

const Conversation = onDemand(async () => (await import('./Conversation')).Conversation)

export function conversationTab(detail: SessionDetail): Tab {
  return {
    id: 'conversation',
    label: 'Conversation',
    isBare: true,
    content: <Conversation detail={detail} />,
  }
}
