import { Power } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '../../api/use-query'
import { NavItem } from '../../domain/NavItem'
import { useInterrupted } from '../../domain/status'
import { showPage, showRecovery, useNavigation } from '../../stores/navigation'
import { Shape } from '../../ui/StatusMark'

/** The sidebar's rows for what was interrupted. */
export function RecoveryViews(): ReactNode {
  const page = useNavigation((state) => state.page)
  const count = useInterrupted().data?.length ?? 0
  const rebootCount = useQuery('reboot.sessions', {}).data?.length ?? 0
  return (
    <>
      <NavItem
        icon={<Shape shape={count > 0 ? 'triangle' : 'check'} tone={count > 0 ? 'bad' : 'dim'} />}
        label="Needs recovery"
        isCurrent={page === 'recovery'}
        onClick={() => showRecovery(null)}
      >
        {count > 0 && <span className="detail">{count}</span>}
      </NavItem>
      {(rebootCount > 0 || page === 'reboot') && (
        <NavItem
          icon={<Power className="warn" />}
          label="Before restart"
          isCurrent={page === 'reboot'}
          isTabStop={false}
          onClick={() => showPage('reboot')}
        >
          {rebootCount > 0 && <span className="detail">{rebootCount}</span>}
        </NavItem>
      )}
    </>
  )
}
