import { ArrowDownToLine, ArrowUpToLine, CornerUpLeft } from 'lucide-react'
import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useMemo,
  useRef,
  useState,
} from 'react'
import { AGENTS } from '../../../shared/agents'
import { endingOf, type SessionDetail } from '../../domain/entries'
import { type Match, useMatch, useNavigation } from '../../stores/navigation'
import { Button } from '../../ui/Button'
import { NO_TERMS, TermsContext } from '../../ui/text/Marked'
import { Closing } from './Closing'
import { type Owner, OwnerContext, useOwner } from './context'
import './conversation.css'
import { Items } from './Items'
import type { Position } from './pager'
import { usePager } from './use-pager'

export function Conversation({ detail }: { detail: SessionDetail }): ReactNode {
  const match = useMatch(detail.session.id)
  const visit = useNavigation((state) => state.visit)
  // A transcript that was cut or replaced is a different conversation.
  const generation = detail.generations.at(-1)?.generation ?? 1
  return <Reader key={`${match ? visit : ''} ${generation}`} detail={detail} match={match} />
}

interface View {
  subagent: string | null
  position: Position
}

function firstView({ session }: SessionDetail, match: Match | null): View {
  if (match?.anchor)
    return { subagent: match.anchor.subagent, position: { around: match.anchor.seq } }
  // With a session that is live or ended badly, what happened last matters most.
  const isEndOfNote = (endingOf(session)?.tone ?? 'dim') !== 'dim'
  return { subagent: null, position: isEndOfNote ? 'end' : 'start' }
}

function Reader({ detail, match }: { detail: SessionDetail; match: Match | null }): ReactNode {
  const { session, subagents } = detail
  const [{ subagent, position, count }, setView] = useState({
    ...firstView(detail, match),
    count: 0,
  })
  const scroller = useRef<HTMLDivElement>(null)
  const go = (view: View): void => setView({ ...view, count: count + 1 })

  const { id, agent, cwd } = session
  const owner = useMemo(
    (): Owner => ({ id, subagent, speaker: AGENTS[agent].speaker, folder: cwd, Nested }),
    [id, subagent, agent, cwd],
  )

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Home' && event.key !== 'End') return
    event.preventDefault()
    scroller.current?.focus()
    go({ subagent, position: event.key === 'Home' ? 'start' : 'end' })
  }

  return (
    <div className="conversation pane">
      {subagent !== null && (
        <div className="subagent-bar row">
          <span className="grow clip">
            <span className="dim">Subagent · </span>
            {subagents.find((each) => each.id === subagent)?.title ?? subagent}
          </span>
          <Button onClick={() => go({ subagent: null, position: 'start' })}>
            <CornerUpLeft /> Back to the session
          </Button>
        </div>
      )}
      <div
        ref={scroller}
        role="group"
        aria-label="Messages"
        className="conversation-scroller"
        tabIndex={0}
        data-scroller
        onKeyDown={onKeyDown}
      >
        <OwnerContext value={owner}>
          <TermsContext value={match?.terms ?? NO_TERMS}>
            <Main key={count} position={position} scroller={scroller}>
              {subagent === null && (
                <Closing
                  detail={detail}
                  open={(each) => go({ subagent: each, position: 'start' })}
                />
              )}
            </Main>
          </TermsContext>
        </OwnerContext>
      </div>
      <div className="conversation-ends">
        <Button
          variant="quiet"
          title="Go to the start (Home)"
          onClick={() => go({ subagent, position: 'start' })}
        >
          <ArrowUpToLine />
        </Button>
        <Button
          variant="quiet"
          title="Go to the end (End)"
          onClick={() => go({ subagent, position: 'end' })}
        >
          <ArrowDownToLine />
        </Button>
      </div>
    </div>
  )
}

interface MainProps {
  position: Position
  scroller: RefObject<HTMLElement | null>
  children: ReactNode
}

function Main({ position, scroller, children }: MainProps): ReactNode {
  const { id, subagent } = useOwner()
  const paged = usePager({ id, subagent, position }, scroller)
  const matchSeq = typeof position === 'object' && 'around' in position ? position.around : null
  return <Items paged={paged} matchSeq={matchSeq} scroller={scroller} closing={children} />
}

function Nested({ subagent }: { subagent: string }): ReactNode {
  const parent = useOwner()
  const owner = useMemo(() => ({ ...parent, subagent }), [parent, subagent])
  const paged = usePager({ id: parent.id, subagent, position: 'start' })
  return (
    <OwnerContext value={owner}>
      <div role="group" aria-label="Subagent" className="nested">
        <Items paged={paged} matchSeq={null} />
      </div>
    </OwnerContext>
  )
}
