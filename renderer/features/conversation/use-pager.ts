import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { type Paged, type Pager, type Source, startPager } from './pager'

/**
 * The loaded part of one conversation, which is nothing until the first `jump`. `beforeGrowing` is
 * called while the view still shows it as it was.
 */
export function usePager(
  source: Source,
  beforeGrowing?: (before: Paged) => void,
): Paged & Omit<Pager, 'dispose'> {
  const [paged, setPaged] = useState<Paged>({ page: undefined, error: undefined, isJumping: true })
  const pager = useRef<Pager>(null)

  const show = useEffectEvent((next: Paged) => {
    const lastSeq = ({ page }: Paged): number => page?.items.at(-1)?.seq ?? -1
    if (!paged.isJumping && lastSeq(next) > lastSeq(paged)) beforeGrowing?.(paged)
    setPaged(next)
  })
  const start = useEffectEvent(() => startPager(source, show))
  useEffect(() => {
    pager.current = start()
    return pager.current.dispose
  }, [])

  return {
    ...paged,
    load: (step, foldedCount) => pager.current?.load(step, foldedCount),
    jump: (position) => pager.current?.jump(position),
  }
}
