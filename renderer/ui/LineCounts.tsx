import type { ReactNode } from 'react'
import { formatNumber } from '../../shared/format/amount'

/** Lines added and removed, as `+12 −3`. */
export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="line-counts detail">
      {added > 0 && <span className="ok">+{formatNumber(added)}</span>}{' '}
      {removed > 0 && <span className="bad">−{formatNumber(removed)}</span>}
    </span>
  )
}
