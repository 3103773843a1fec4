import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import type { HandoffId } from '../../../shared/models/basics'
import type { Handoff } from '../../../shared/models/handoff'
import { useQuery } from '../../api/use-query'
import type { Tab } from '../../domain/DetailPane'
import { onDemand } from '../../ui/on-demand'
import { useRested } from '../../ui/use-rested'

const AgainstHead = onDemand(async () => (await import('./AgainstHead')).AgainstHead)
const Changes = onDemand(async () => (await import('./Changes')).Changes)

/** Arrowing past a handoff must not start a diff of its whole repository. */
const REST_MS = 250

export function againstHeadTab({ summary }: Handoff): Tab {
  return { id: 'against-head', label: 'Against HEAD', content: <AgainstHead handoff={summary} /> }
}

export function diffTab({ summary: { id } }: Handoff): Tab {
  return { id: 'diff', label: <DiffLabel key={id} id={id} />, content: <Changes id={id} /> }
}

function DiffLabel({ id }: { id: HandoffId }): ReactNode {
  const hasRested = useRested(true, REST_MS, false)
  const diff = useQuery('validation.diff', hasRested ? { target: { handoff: id } } : null).data
  return diff?.files.length ? `Diff · ${formatCount(diff.files.length, 'file')}` : 'Diff'
}
