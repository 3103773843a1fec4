import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import type { SessionId } from '../../../shared/models/basics'
import { type Bookmark, currentReading, noteBookmark, useReading } from '../../stores/reading'
import type { Paged, Pager, Position } from './pager'
import { usePager } from './use-pager'

const AT_END_PX = 24

interface View {
  id: SessionId
  subagent: string | null
  /** Where a conversation opens that has no bookmark yet. */
  firstEdge: 'start' | 'end'
  scroller: RefObject<HTMLElement | null>
}

/**
 * Loads a conversation around its bookmark, and ties the two together. Scrolling moves the
 * bookmark, and all else, such as a new page or a new width, leaves it where it is on the screen.
 */
export function useBookmarkedPages(
  view: View,
): Paged & Pick<Pager, 'load'> & { noteArrival: () => void } {
  const { id, subagent, firstEdge, scroller } = view
  const moves = useReading(id, (reading) => reading.moves)
  /** A scroll event with this offset is our own doing. */
  const settledTop = useRef(0)
  const bookmark = (): Bookmark => currentReading(id).bookmarks[subagent ?? ''] ?? firstEdge

  function position(): Position {
    const mark = bookmark()
    if (mark === 'target') return { around: currentReading(id).target?.anchor.seq ?? 0 }
    return typeof mark === 'object' ? { around: Math.ceil(mark.seq) } : mark
  }

  function isAtEnd({ page }: Paged): boolean {
    if (!scroller.current || page?.hasLater !== false) return false
    const { scrollHeight, scrollTop, clientHeight } = scroller.current
    return scrollHeight - scrollTop - clientHeight < AT_END_PX
  }

  // Someone who has read to the end follows what comes, however much that is.
  const paged = usePager({ id, subagent }, (before) => {
    if (bookmark() !== 'target' && isAtEnd(before)) noteBookmark(id, subagent, 'end')
  })

  function noteTopItem(): void {
    if (!scroller.current) return
    settledTop.current = scroller.current.scrollTop
    noteBookmark(id, subagent, topItem(scroller.current) ?? 'start')
  }

  const onScroll = useEffectEvent(() => {
    const top = scroller.current?.scrollTop
    if (top === settledTop.current || paged.isJumping || bookmark() === 'target') return
    noteTopItem()
    if (isAtEnd(paged)) noteBookmark(id, subagent, 'end')
  })
  const onClick = useEffectEvent(({ target }: MouseEvent) => {
    // What a click unfolds grows downwards, also at the end.
    if (bookmark() === 'end') noteTopItem()
    const mark = bookmark()
    const head = target instanceof Element ? target.closest('.item > div > .fold-head') : null
    // An item that is folded by its pinned head must not leave the view with its top.
    if (
      typeof mark === 'object' &&
      head?.closest('.item')?.getAttribute('data-seq') === `${mark.seq}`
    ) {
      noteBookmark(id, subagent, { ...mark, topPx: Math.max(mark.topPx, 0) })
    }
  })

  const settle = useEffectEvent(() => {
    if (!scroller.current || paged.isJumping) return
    const mark = bookmark()
    if (mark === 'end' && paged.page?.hasLater && !paged.error) return paged.jump('end')
    scrollToBookmark(scroller.current, mark)
    settledTop.current = scroller.current.scrollTop
  })
  useLayoutEffect(() => settle(), [paged.page, paged.isJumping])

  const jump = useEffectEvent(() => paged.jump(position()))
  useEffect(() => jump(), [moves])

  const hasPage = paged.page !== undefined
  useEffect(() => {
    const element = scroller.current
    if (!element?.firstElementChild || !hasPage) return
    const observer = new ResizeObserver(() => settle())
    observer.observe(element)
    observer.observe(element.firstElementChild)
    const listening = new AbortController()
    element.addEventListener('scroll', () => onScroll(), listening)
    element.addEventListener('click', (event) => onClick(event), {
      capture: true,
      signal: listening.signal,
    })
    return () => {
      observer.disconnect()
      listening.abort()
    }
  }, [scroller, hasPage])

  return { ...paged, noteArrival: noteTopItem }
}

/** Without those of a subagent that is unfolded among them. */
const ownItems = (scroller: HTMLElement): HTMLElement[] => [
  ...scroller.querySelectorAll<HTMLElement>('[data-seq]:not(.item [data-seq])'),
]

const topPx = (item: Element, scroller: Element): number =>
  item.getBoundingClientRect().top - scroller.getBoundingClientRect().top

function topItem(scroller: HTMLElement): Bookmark | undefined {
  const items = ownItems(scroller)
  const item = items.findLast((each) => topPx(each, scroller) <= 0) ?? items[0]
  return item && { seq: Number(item.dataset['seq']), topPx: topPx(item, scroller) }
}

function scrollToBookmark(scroller: HTMLElement, bookmark: Bookmark): void {
  if (bookmark === 'target') return
  if (typeof bookmark === 'string') {
    return scroller.scrollTo({ top: bookmark === 'start' ? 0 : scroller.scrollHeight })
  }
  const item = ownItems(scroller).findLast((each) => Number(each.dataset['seq']) <= bookmark.seq)
  const offPx = item ? topPx(item, scroller) - bookmark.topPx : 0
  // Setting the offset would stop a smooth scroll.
  if (Math.abs(offPx) >= 0.5) scroller.scrollTop += offPx
}
