import type { ReactNode } from 'react'
import { Facts } from './Facts'

interface PaneHeaderProps {
  title: string
  facts: ReactNode[]
  actions?: ReactNode
}

export function PaneHeader({ title, facts, actions }: PaneHeaderProps): ReactNode {
  return (
    <header className="pane-header">
      <h1 title={title}>{title}</h1>
      {actions && <div className="row">{actions}</div>}
      <p className="detail">
        <Facts of={facts.map((fact) => fact && <span className="fact">{fact}</span>)} />
      </p>
    </header>
  )
}
