import { type ReactNode, useId } from 'react'
import { moveFocus } from './keys'
import { Boundary } from './states'

export interface Tab {
  id: string
  label: ReactNode
  content: ReactNode
  /** The content fills the panel and scrolls by itself. */
  isBare?: boolean
}

interface TabsProps {
  /** Names what the tabs are about. When it changes, the panel starts afresh. */
  subject: string
  tabs: [Tab, ...Tab[]]
  /** An id that is not among the tabs shows the first. */
  activeId: string | null
  onChange: (id: string) => void
}

export function Tabs({ subject, tabs, activeId, onChange }: TabsProps): ReactNode {
  const prefix = useId()
  const active = tabs.find((tab) => tab.id === activeId) ?? tabs[0]
  return (
    <>
      <div
        role="tablist"
        className="tabs"
        onKeyDown={(event) => moveFocus(event, '[role=tab]', 'horizontal')?.click()}
      >
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={prefix + tab.id}
            type="button"
            role="tab"
            aria-selected={tab === active}
            tabIndex={tab === active ? 0 : -1}
            onClick={() => onChange(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        key={`${subject} ${active.id}`}
        role="tabpanel"
        aria-labelledby={prefix + active.id}
        className={active.isBare ? 'pane-body bare' : 'pane-body'}
        tabIndex={active.isBare ? undefined : 0}
      >
        <Boundary>{active.content}</Boundary>
      </div>
    </>
  )
}
