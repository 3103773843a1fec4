import type { ReactNode } from 'react'
import type { Tone } from './StatusMark'

interface CalloutProps {
  tone: Tone
  /** A word or two in colour that open the first sentence. */
  lead: string
  children?: ReactNode
  details?: ReactNode
  actions?: ReactNode
  role?: 'note' | 'alert' | 'status'
}

export function Callout(props: CalloutProps): ReactNode {
  return (
    <div className="callout" role={props.role ?? 'note'} aria-label={props.lead}>
      <div className="grow">
        <strong className={props.tone}>{props.lead}.</strong> {props.children}
        {props.details && <div className="detail">{props.details}</div>}
      </div>
      {props.actions && <div className="row">{props.actions}</div>}
    </div>
  )
}
