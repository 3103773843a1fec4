import { ArrowDownToLine, ArrowUpToLine, CornerUpLeft, Search } from 'lucide-react'
import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from 'react'
import { AGENTS } from '../../../shared/agents'
import type { Session } from '../../../shared/models/session'
import { useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import { endingOf, type SessionDetail } from '../../domain/entries'
import { moveToEdge, useReading, visitSubagent } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { TermsContext } from '../../ui/text/Marked'
import type { Terms } from '../../ui/text/spans'
import { Closing } from './Closing'
import { type Owner, OwnerContext, useOwner } from './context'
import './conversation.css'
import { FindBar } from './FindBar'
import { Items } from './Items'
import { useBookmarkedPages } from './use-bookmark'
import { type Found, useFound } from './use-found'
import { usePager } from './use-pager'

export function Conversation({ detail }: { detail: SessionDetail }): ReactNode {
  const { session, subagents } = detail
  const subagent = useReading(session.id, (reading) => reading.subagent)
  const find = useReading(session.id, (reading) => reading.find)
  const found = useFound(session)
  const terms = useTerms(session, found.data)
  const scroller = useRef<HTMLDivElement>(null)
  // A transcript that was cut or replaced is a different conversation.
  const generation = detail.generations.at(-1)?.generation ?? 1
  // With a session that is live or ended badly, what happened last matters most.
  const isEndOfNote = subagent === null && (endingOf(session)?.tone ?? 'dim') !== 'dim'

  const { id, agent, cwd } = session
  const owner = useMemo(
    (): Owner => ({ id, subagent, speaker: AGENTS[agent].speaker, folder: cwd, Nested }),
    [id, subagent, agent, cwd],
  )

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Home' && event.key !== 'End') return
    event.preventDefault()
    scroller.current?.focus()
    moveToEdge(id, event.key === 'Home' ? 'start' : 'end')
  }

  return (
    <div className="conversation pane">
      {find && <FindBar session={session} find={find} found={found} />}
      {subagent !== null && (
        <div className="subagent-bar row">
          <span className="grow clip">
            <span className="dim">Subagent · </span>
            {subagents.find((each) => each.id === subagent)?.title ?? subagent}
          </span>
          <Button onClick={() => visitSubagent(id, null)}>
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
          <TermsContext value={terms}>
            <Main
              key={`${generation} ${subagent}`}
              firstEdge={isEndOfNote ? 'end' : 'start'}
              scroller={scroller}
            >
              {subagent === null && (
                <Closing detail={detail} open={(each) => visitSubagent(id, each)} />
              )}
            </Main>
          </TermsContext>
        </OwnerContext>
      </div>
      <div className="conversation-ends">
        <CommandButton id="conversation.find" variant="quiet">
          <Search />
        </CommandButton>
        <Button
          variant="quiet"
          title="Go to the start (Home)"
          onClick={() => moveToEdge(id, 'start')}
        >
          <ArrowUpToLine />
        </Button>
        <Button variant="quiet" title="Go to the end (End)" onClick={() => moveToEdge(id, 'end')}>
          <ArrowDownToLine />
        </Button>
      </div>
    </div>
  )
}

/** A hit's own words are marked at once, and the session's other forms of them when they are known. */
function useTerms({ id }: Session, found: Found | undefined): Terms {
  const isAnywhere = useReading(id, ({ find }) => find?.by === 'text')
  const own = useReading(id, ({ target }) => target?.terms) ?? []
  // Each step through the matches has a list of its own, which must not draw every item anew.
  const json = JSON.stringify([...new Set([...(found?.terms ?? []), ...own])])
  return useMemo(() => ({ texts: JSON.parse(json) as string[], isAnywhere }), [json, isAnywhere])
}

interface MainProps {
  firstEdge: 'start' | 'end'
  scroller: RefObject<HTMLElement | null>
  children: ReactNode
}

function Main({ scroller, children, ...props }: MainProps): ReactNode {
  const { id, subagent } = useOwner()
  // A session that ends while it is read stays where it is.
  const [firstEdge] = useState(props.firstEdge)
  const paged = useBookmarkedPages({ id, subagent, firstEdge, scroller })
  const target = useReading(id, (reading) => reading.target)
  const rewound = useQuery('sessions.rewound', subagent === null ? { id } : null).data
  return (
    <div>
      <Items
        rewound={rewound}
        paged={paged}
        target={target?.anchor.subagent === subagent ? target : null}
        onArrival={paged.noteArrival}
        scroller={scroller}
        closing={children}
      />
    </div>
  )
}

function Nested({ subagent }: { subagent: string }): ReactNode {
  const parent = useOwner()
  const owner = useMemo(() => ({ ...parent, subagent }), [parent, subagent])
  const paged = usePager({ id: parent.id, subagent })
  const start = useEffectEvent(() => paged.jump('start'))
  useEffect(() => start(), [])
  return (
    <OwnerContext value={owner}>
      <div role="group" aria-label="Subagent" className="nested">
        <Items paged={paged} />
      </div>
    </OwnerContext>
  )
}
