import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import type { SessionId } from '../../../shared/models/basics'
import { type Paged, type Pager, type Position, startPager, type Step } from './pager'

const AT_END_PX = 24

export interface Place {
  id: SessionId
  subagent: string | null
  position: Position
}

/** The loaded part of a conversation. What is being read in `scroller` stays where it is. */
export function usePager(
  place: Place,
  scroller?: RefObject<HTMLElement | null>,
): Paged & Pick<Pager, 'load'> {
  const [paged, setPaged] = useState<Paged>({ page: undefined, error: undefined })
  const pager = useRef<Pager>(null)

  const show = useEffectEvent((next: Paged, step: Step) => {
    const element = scroller?.current
    if (!element) return setPaged(next)
    const { scrollHeight, scrollTop, clientHeight } = element
    const followsEnd = paged.page
      ? step === 'refresh' &&
        !paged.page.hasLater &&
        scrollHeight - scrollTop - clientHeight < AT_END_PX
      : place.position === 'end'
    const restore = rememberView(element)
    flushSync(() => setPaged(next))
    if (followsEnd) element.scrollTo({ top: element.scrollHeight })
    else restore()
  })
  const start = useEffectEvent(() => startPager(place, show))

  // A conversation opens at one place. For another, its view is made anew.
  useEffect(() => {
    pager.current = start()
    return pager.current.dispose
  }, [])

  return { ...paged, load: (step) => pager.current?.load(step) }
}

/** Browsers do not anchor a view that is scrolled to the very top, where earlier pages arrive. */
function rememberView(scroller: HTMLElement): () => void {
  const topOf = (element: Element): number => element.getBoundingClientRect().top
  const items = [...scroller.querySelectorAll(':scope > * > [data-seq]')]
  const anchor = items.findLast((item) => topOf(item) <= topOf(scroller)) ?? items[0]
  const top = anchor ? topOf(anchor) : 0
  return () => {
    if (anchor?.isConnected) scroller.scrollTop += topOf(anchor) - top
  }
}
