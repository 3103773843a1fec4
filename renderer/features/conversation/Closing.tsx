import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { endingOf, type SessionDetail } from '../../domain/entries'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { Fold } from '../../ui/Fold'
import { WithCode } from '../../ui/text/WithCode'
import { useFold } from './context'

/** After the last message: how the session ended, and every subagent, linked to a call or not. */
export function Closing(props: {
  detail: SessionDetail
  open: (subagent: string) => void
}): ReactNode {
  const { session, subagents } = props.detail
  const fold = useFold('subagents', false)
  const ending = endingOf(session)
  return (
    <div className="closing stack tight">
      {ending && ending.tone !== 'dim' && (
        <Callout tone={ending.tone} lead={session.live ? 'Still running' : 'How it ended'}>
          <WithCode text={session.endingDetail} />
        </Callout>
      )}
      {subagents.length > 0 && (
        <Fold
          state={fold}
          head={
            <span className="dim">{formatCount(subagents.length, 'subagent')} in this session</span>
          }
        >
          <ul className="stack tight">
            {subagents.map(({ id, title }) => (
              <li key={id}>
                <Button variant="link" onClick={() => props.open(id)}>
                  {title ?? id}
                </Button>
              </li>
            ))}
          </ul>
        </Fold>
      )}
    </div>
  )
}
