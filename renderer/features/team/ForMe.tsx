import { CloudOff, Inbox } from 'lucide-react'
import type { ReactNode } from 'react'
import { NavItem } from '../../domain/NavItem'
import { useTeams } from '../../domain/team'
import { useNavigation } from '../../stores/navigation'
import { showInbox } from '../../stores/team'
import { isOpen, useInbox, useUnsent } from './use-inbox'

/** The sidebar's row. */
export function ForMe(): ReactNode {
  const hasTeam = useTeams().length > 0
  const isCurrent = useNavigation(({ page }) => page === 'inbox')
  const open = useInbox().data?.entries.filter(isOpen) ?? []
  const unsentCount = useUnsent().filter(({ state }) => state === 'unsent').length
  if (!hasTeam) return null
  const hasNew = open.some(({ status }) => status === 'pending')
  return (
    <NavItem
      icon={<Inbox className={hasNew ? 'accent' : 'dim'} />}
      label="For me"
      isCurrent={isCurrent}
      onClick={() => showInbox()}
    >
      {unsentCount > 0 && (
        <CloudOff className="warn" role="img" aria-label={`${unsentCount} unsent`} />
      )}
      {open.length > 0 && <span className="detail">{open.length}</span>}
    </NavItem>
  )
}
