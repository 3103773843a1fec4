import { isSameDay } from 'date-fns/isSameDay'
import { Fragment, type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import { isAgentsItem } from '../../../shared/format/conversation'
import { formatDayHeading } from '../../../shared/format/time'
import type { ConversationItem, Rewound } from '../../../shared/models/conversation'
import { rewoundAround } from '../../../shared/rewound'
import { useNow } from '../../domain/status'
import { rewoundKey, type Target } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { Fold } from '../../ui/Fold'
import { Failed, Loading } from '../../ui/states'
import { useFold } from './context'
import { Item } from './Item'
import type { Paged, Pager } from './pager'
import { holdsSeq } from './pages'

interface ItemsProps {
  paged: Paged & Pick<Pager, 'load'>
  target?: Target | null
  /** The target has been scrolled to. */
  onArrival?: () => void
  rewound?: Rewound[]
  /** With this, pages load as the reader nears them. Without, they wait for a click. */
  scroller?: RefObject<HTMLElement | null>
  /** Follows the last item of the conversation. */
  closing?: ReactNode
}

export function Items(props: ItemsProps): ReactNode {
  const { paged, target, onArrival, rewound = [], scroller, closing } = props
  const now = useNow()
  const { page, error } = paged
  const failure = error && <Failed error={error} retry={() => paged.load('refresh')} />
  if (!page) return failure ?? <Loading />
  const { items, hasEarlier, hasLater } = page
  const targeted =
    target &&
    (holdsSeq(page, target.anchor.seq) || (target.anchor.seq === paged.pastEndSeq && !hasLater))
      ? (items.findLast(({ seq }) => seq <= target.anchor.seq) ?? items[0])
      : undefined
  const runs = inRuns(items, rewound)
  const foldedCount = runs.reduce((sum, run) => sum + (run.stretch ? run.items.length : 0), 0)

  /** `above` is all that stands before them and was not rewound. */
  function draw(some: ConversationItem[], above: ConversationItem[]): ReactNode {
    let lastAt = above.findLast(({ at }) => at !== null)?.at ?? null
    return some.map((item, index) => {
      const previous = some[index - 1] ?? above.at(-1)
      // A subagent that is unfolded in place works on its parent's day.
      const opensDay = item.at && (lastAt ? !isSameDay(item.at, lastAt) : scroller && !hasEarlier)
      lastAt = item.at ?? lastAt
      return (
        <Fragment key={item.seq}>
          {item.at && opensDay && (
            <p className="divider detail">{formatDayHeading(item.at, now)}</p>
          )}
          <Item
            item={item}
            {...(item === targeted && { target, onArrival })}
            opensTurn={isAgentsItem(item) && !isAgentsItem(previous) && (!!previous || !hasEarlier)}
          />
        </Fragment>
      )
    })
  }

  return (
    <div className="items readable">
      {hasEarlier && (
        <More
          edgeSeq={items[0]?.seq}
          scroller={scroller}
          load={() => paged.load('earlier', foldedCount)}
        >
          Show earlier messages
        </More>
      )}
      {items.length === 0 && <p className="dim">Nothing was said in this conversation.</p>}
      {runs.map((run, index) => {
        const before = runs.slice(0, index)
        const above = before.flatMap((each) => (each.stretch ? [] : each.items))
        return run.stretch ? (
          <RewoundTurns key={run.key} stretch={run.stretch} items={run.items} targeted={targeted}>
            {draw(run.items, above)}
          </RewoundTurns>
        ) : (
          <Fragment key={run.key}>{draw(run.items, above)}</Fragment>
        )
      })}
      {hasLater ? (
        <More
          edgeSeq={items.at(-1)?.seq}
          scroller={scroller}
          load={() => paged.load('later', foldedCount)}
        >
          Show later messages
        </More>
      ) : (
        closing
      )}
      {failure}
    </div>
  )
}

interface Run {
  /** Stays the same as pages come and go. */
  key: string
  stretch: Rewound | undefined
  items: ConversationItem[]
}

/** Cuts the items where a rewound stretch begins or ends. */
function inRuns(items: ConversationItem[], rewound: Rewound[]): Run[] {
  const runs: Run[] = []
  for (const item of items) {
    const stretch = rewoundAround(rewound, item.seq)
    const key = `${rewound.filter(({ fromSeq }) => fromSeq <= item.seq).length} ${!!stretch}`
    if (runs.at(-1)?.key === key) runs.at(-1)?.items.push(item)
    else runs.push({ key, stretch, items: [item] })
  }
  return runs
}

interface RewoundTurnsProps {
  stretch: Rewound
  items: ConversationItem[]
  targeted: ConversationItem | undefined
  children: ReactNode
}

function RewoundTurns({ stretch, items, targeted, children }: RewoundTurnsProps): ReactNode {
  const fold = useFold(rewoundKey(stretch.fromSeq), !!targeted && items.includes(targeted))
  const prompt = items.find((item) => item.kind === 'prompt')
  const head = (
    <>
      <span className="step-name warn">Rewound</span>{' '}
      <span className="dim clip">{prompt?.body.text.slice(0, 200)}</span>
    </>
  )
  return (
    // A bookmark can rest on the fold, which stands just before its first item.
    <div role="group" aria-label="Rewound" className="rewound" data-seq={stretch.fromSeq - 0.5}>
      <Fold state={fold} head={head}>
        <p className="detail">This was taken back, and the conversation went on without it.</p>
        {children}
      </Fold>
    </div>
  )
}

interface MoreProps extends Pick<ItemsProps, 'scroller'> {
  /** The item next to the button. When it changes, a button still in view loads again. */
  edgeSeq: number | undefined
  load: () => void
  children: string
}

function More({ edgeSeq, scroller, load, children }: MoreProps): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const onNear = useEffectEvent(load)
  useEffect(() => {
    if (!scroller || !element.current) return
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.at(-1)?.isIntersecting) onNear()
      },
      { root: scroller.current, rootMargin: '600px' },
    )
    observer.observe(element.current)
    return () => observer.disconnect()
  }, [scroller, edgeSeq])
  return (
    <div ref={element} className="more">
      <Button onClick={load}>{children}</Button>
    </div>
  )
}
