import type { ReactNode } from 'react'
import { Facts } from './Facts'

interface PaneHeaderProps {
  title: string
  titleField?: ReactNode
  facts: ReactNode[]
  actions?: ReactNode
  /** At the far end of the facts. */
  aside?: ReactNode
}

export function PaneHeader({
  title,
  titleField,
  facts,
  actions,
  aside,
}: PaneHeaderProps): ReactNode {
  return (
    <header className="pane-header">
      <h1 title={title} dir="auto" className={titleField ? 'unseen' : undefined}>
        {title}
      </h1>
      {titleField}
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
