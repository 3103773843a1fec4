import type { Handoff } from '../../../shared/models/handoff'
import type { Tab } from '../../domain/DetailPane'
import { onDemand } from '../../ui/on-demand'
import { Source } from './Source'

const Overview = onDemand(async () => (await import('./Overview')).Overview)
const Versions = onDemand(async () => (await import('./Versions')).Versions)

export function overviewTab(handoff: Handoff): Tab {
  return { id: 'handoff', label: 'Handoff', content: <Overview handoff={handoff} /> }
}

export function sourceTab(handoff: Handoff): Tab {
  return { id: 'source', label: 'Source', content: <Source handoff={handoff} /> }
}

export function versionsTab({ summary, versionCount }: Handoff): Tab {
  return {
    id: 'versions',
    label: versionCount > 1 ? `Versions · ${versionCount}` : 'Versions',
    content: <Versions shown={summary} />,
  }
}
