import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react'
import type { Handoff } from '../../../shared/models/handoff'
import { useMatch } from '../../stores/navigation'
import { Marked, TermsContext } from '../../ui/text/Marked'

/** The file as it was written, with the line that the user came for in view. */
export function Source({ handoff }: { handoff: Handoff }): ReactNode {
  const match = useMatch(handoff.summary.id)
  const terms = useMemo(() => ({ texts: match?.terms ?? [], isAnywhere: false }), [match])
  const target = useRef<HTMLLIElement>(null)
  useLayoutEffect(() => {
    target.current?.scrollIntoView({ block: 'center' })
  }, [match])
  return (
    <TermsContext value={terms}>
      <ol className="source mono" aria-label="Lines of the file">
        {handoff.source
          .trimEnd()
          .split(/\r?\n/)
          .map((text, index) => {
            const isTarget = index + 1 === match?.line
            return (
              <li key={index} ref={isTarget ? target : null} aria-current={isTarget || undefined}>
                <span>
                  <Marked text={text} />
                </span>
              </li>
            )
          })}
      </ol>
    </TermsContext>
  )
}
