import { House } from 'lucide-react'
import type { ReactNode } from 'react'
import { NavItem } from '../../domain/NavItem'
import { showPage, useNavigation } from '../../stores/navigation'

export function NowItem(): ReactNode {
  const isCurrent = useNavigation((state) => state.page === 'now')
  return (
    <NavItem
      icon={<House className="dim" />}
      label="Now"
      isCurrent={isCurrent}
      onClick={() => showPage('now')}
    />
  )
}
