import type { Tab } from '../../domain/DetailPane'
import type { SessionDetail } from '../../domain/entries'
import { onDemand } from '../../ui/on-demand'

const Conversation = onDemand(async () => (await import('./Conversation')).Conversation)

export function conversationTab(detail: SessionDetail): Tab {
  return {
    id: 'conversation',
    label: 'Conversation',
    isBare: true,
    content: <Conversation detail={detail} />,
  }
}
