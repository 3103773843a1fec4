// Here each kind of entry gets its tabs, from whichever features have one for it.
import type { Handoff } from '../../shared/models/handoff'
import type { Tab } from '../domain/DetailPane'
import type { SessionDetail } from '../domain/entries'
import { Source } from '../features/handoff/Source'
import { detailsTab } from '../features/session/Details'
import { DiffLabel } from '../features/validation/DiffLabel'
import { onDemand } from '../ui/on-demand'

const Conversation = onDemand(
  async () => (await import('../features/conversation/Conversation')).Conversation,
)
const Outline = onDemand(async () => (await import('../features/outline/Outline')).Outline)
const Overview = onDemand(async () => (await import('../features/handoff/Overview')).Overview)
const Versions = onDemand(async () => (await import('../features/handoff/Versions')).Versions)
const PromptComposer = onDemand(
  async () => (await import('../features/recovery/PromptComposer')).PromptComposer,
)
const HandoffComposer = onDemand(
  async () => (await import('../features/recovery/handoff/HandoffComposer')).HandoffComposer,
)
const AgainstHead = onDemand(
  async () => (await import('../features/validation/AgainstHead')).AgainstHead,
)
const Changes = onDemand(async () => (await import('../features/validation/Changes')).Changes)

export function sessionTabs(detail: SessionDetail, isComposerFirst = false): [Tab, ...Tab[]] {
  const { session } = detail
  const isLost = session.needsRecovery || session.isDismissed
  const wish = { session: session.id, purpose: isLost ? 'recovery' : 'new' } as const
  const conversation = {
    id: 'conversation',
    label: 'Conversation',
    isBare: true,
    content: <Conversation detail={detail} />,
  }
  const outline = { id: 'outline', label: 'Outline', content: <Outline session={session} /> }
  const prompt = {
    id: 'prompt',
    label: session.needsRecovery ? 'Recover' : 'Resume prompt',
    content: <PromptComposer session={session} />,
  }
  const write = {
    id: 'write',
    label: session.live ? 'New handoff' : 'Save as handoff',
    content: <HandoffComposer wish={wish} session={session} />,
  }
  return isComposerFirst
    ? [prompt, write, conversation, outline, detailsTab(detail)]
    : [conversation, outline, prompt, write, detailsTab(detail)]
}

export function handoffTabs(handoff: Handoff): [Tab, ...Tab[]] {
  const { summary, versionCount } = handoff
  const { id } = summary
  const versions = versionCount > 1 ? `Versions · ${versionCount}` : 'Versions'
  return [
    { id: 'handoff', label: 'Handoff', content: <Overview handoff={handoff} /> },
    { id: 'against-head', label: 'Against HEAD', content: <AgainstHead handoff={summary} /> },
    { id: 'diff', label: <DiffLabel key={id} id={id} />, content: <Changes id={id} /> },
    { id: 'source', label: 'Source', content: <Source handoff={handoff} /> },
    { id: 'versions', label: versions, content: <Versions shown={summary} /> },
  ]
}
