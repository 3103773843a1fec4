import { type ReactNode, useEffect, useRef } from 'react'
import { closePage } from '../stores/pane'
import { Button } from '../ui/Button'
import { PaneHeader } from '../ui/PaneHeader'
import './page-frame.css'

interface PageFrameProps {
  title: string
  facts: ReactNode[]
  /** Buttons before the one that closes the page. */
  actions?: ReactNode
  children: ReactNode
}

/** A page that takes the place of timeline and detail, and the focus with it. */
export function PageFrame({ title, facts, actions, children }: PageFrameProps): ReactNode {
  const body = useRef<HTMLDivElement>(null)
  useEffect(() => body.current?.focus({ preventScroll: true }), [])
  const close = (
    <Button title="Close (Esc)" onClick={closePage}>
      Close
    </Button>
  )
  return (
    <div className="pane page">
      <PaneHeader
        title={title}
        facts={facts}
        actions={
          <>
            {actions}
            {close}
          </>
        }
      />
      <div ref={body} role="group" aria-label={title} className="pane-body" tabIndex={0}>
        {children}
      </div>
    </div>
  )
}
