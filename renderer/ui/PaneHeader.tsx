import type { ReactNode } from 'react'
import { Facts } from './Facts'

interface PaneHeaderProps {
  title: string
  facts: ReactNode[]
  actions?: ReactNode
  /** At the far end of the facts. */
  aside?: ReactNode
}

export function PaneHeader({ title, facts, actions, aside }: PaneHeaderProps): ReactNode {
  return (
    <header className="pane-header">
      <h1 title={title} dir="auto">
        {title}
      </h1>
      {actions && <div className="row">{actions}</div>}
      <div className="pane-facts detail">
        <p className="grow">
          <Facts of={facts.map((fact) => fact && <span className="fact">{fact}</span>)} />
        </p>
        {aside}
      </div>
    </header>
  )
}
