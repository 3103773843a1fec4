import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import type { HandoffId } from '../../../shared/models/basics'
import { useQuery } from '../../api/use-query'
import { useRested } from '../../ui/use-rested'

/** Arrowing past a handoff must not start a diff of its whole repository. */
const REST_MS = 250

export function DiffLabel({ id }: { id: HandoffId }): ReactNode {
  const hasRested = useRested(true, REST_MS, false)
  const diff = useQuery('validation.diff', hasRested ? { target: { handoff: id } } : null).data
  return diff?.files.length ? `Diff · ${formatCount(diff.files.length, 'file')}` : 'Diff'
}
