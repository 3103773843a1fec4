import { isSameDay } from 'date-fns/isSameDay'
import { Fragment, type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import { formatDayHeading } from '../../../shared/format/time'
import type { ConversationItem } from '../../../shared/models/conversation'
import { useNow } from '../../domain/status'
import type { Target } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { Failed, Loading } from '../../ui/states'
import { Item } from './Item'
import type { Paged, Pager } from './pager'
import { holdsSeq } from './pages'

interface ItemsProps {
  paged: Paged & Pick<Pager, 'load'>
  target: Target | null
  /** The target has been scrolled to. */
  onArrival?: () => void
  /** With this, pages load as the reader nears them. Without, they wait for a click. */
  scroller?: RefObject<HTMLElement | null>
  /** Follows the last item of the conversation. */
  closing?: ReactNode
}

const isAgents = (item: ConversationItem | undefined): boolean =>
  item?.kind === 'notice'
    ? item.topic === 'task'
    : item !== undefined && ['reply', 'tool', 'thinking'].includes(item.kind)

export function Items({ paged, target, onArrival, scroller, closing }: ItemsProps): ReactNode {
  const now = useNow()
  const { page, error, load } = paged
  const failure = error && <Failed error={error} retry={() => load('refresh')} />
  if (!page) return failure ?? <Loading />
  const { items, hasEarlier, hasLater } = page
  const targeted =
    target &&
    holdsSeq(page, target.anchor.seq) &&
    (items.findLast(({ seq }) => seq <= target.anchor.seq) ?? items[0])

  return (
    <div className="items readable">
      {hasEarlier && (
        <More edgeSeq={items[0]?.seq} scroller={scroller} load={() => load('earlier')}>
          Show earlier messages
        </More>
      )}
      {items.length === 0 && <p className="dim">Nothing was said in this conversation.</p>}
      {items.map((item, index) => {
        const previous = items[index - 1]
        return (
          <Fragment key={item.seq}>
            {item.at && previous?.at && !isSameDay(item.at, previous.at) && (
              <p className="divider detail">{formatDayHeading(item.at, now)}</p>
            )}
            <Item
              item={item}
              {...(item === targeted && { target, onArrival })}
              opensTurn={isAgents(item) && !isAgents(previous) && (index > 0 || !hasEarlier)}
            />
          </Fragment>
        )
      })}
      {hasLater ? (
        <More edgeSeq={items.at(-1)?.seq} scroller={scroller} load={() => load('later')}>
          Show later messages
        </More>
      ) : (
        closing
      )}
      {failure}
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
