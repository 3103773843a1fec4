import { memo, type ReactNode, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { formatClock } from '../../../shared/format/time'
import type { ConversationItem } from '../../../shared/models/conversation'
import { useQuery } from '../../api/use-query'
import { currentReading, foldKey, shownBookmark, type Target } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { Fold, type FoldState } from '../../ui/Fold'
import { Boundary, Failed } from '../../ui/states'
import { Markdown } from '../../ui/text/Markdown'
import { Marked } from '../../ui/text/Marked'
import { useFold, useOwner } from './context'
import { CopyMessage } from './CopyMessage'
import { pointAtMatch, scrollToMark } from './marks'
import { Notice } from './Notice'
import { omittedCharsOf } from './pages'
import { ToolCall } from './ToolCall'

interface ItemProps {
  item: ConversationItem
  /** Given to the item that the user was led to, which is open, whole and in view. */
  target?: Target | null
  onArrival?: () => void
  /** The agent's first item after someone else's, which gets its name. */
  opensTurn: boolean
}

export const Item = memo(function Item(props: ItemProps): ReactNode {
  const { item, target, onArrival, opensTurn } = props
  const { id, subagent, speaker } = useOwner()
  const element = useRef<HTMLDivElement>(null)
  const anchor = { subagent, seq: item.seq }
  const fold = useFold(foldKey(anchor), !!target)
  const all = useFold(`${foldKey(anchor)} all`, !!target)
  const whole = useQuery(
    'sessions.item',
    all.isOpen && omittedCharsOf(item) > 0 ? { id, anchor } : null,
  )
  const shown = whole.data ?? item

  const arrive = useEffectEvent((own: HTMLElement, mark: HTMLElement | undefined) => {
    if (shownBookmark(currentReading(id)) !== 'target') return
    if (mark) scrollToMark(mark)
    else own.scrollIntoView({ block: 'start' })
    onArrival?.()
  })
  useLayoutEffect(() => {
    const own = element.current
    if (!own || !target || whole.isLoading) return
    arrive(own, pointAtMatch(own, target))
    // Code is drawn anew when its colours arrive.
    const observer = new MutationObserver(() => pointAtMatch(own, target))
    observer.observe(own, { childList: true, subtree: true })
    return () => {
      observer.disconnect()
      for (const mark of own.querySelectorAll('mark')) mark.ariaCurrent = null
    }
  }, [target, whole.isLoading])

  const omitted = formatCount(omittedCharsOf(shown), 'more character')
  const rest = whole.error ? (
    <Failed error={whole.error} retry={whole.retry} />
  ) : (
    omittedCharsOf(shown) > 0 && (
      <p className="detail">
        {whole.data ? (
          `${omitted} can be read in an export.`
        ) : (
          <Button variant="link" onClick={() => all.onToggle(true)}>
            Show {omitted}
          </Button>
        )}
      </p>
    )
  )

  const isDelegated = item.isInlineSubagent && subagent === null
  const isSubagents = item.isInlineSubagent || subagent !== null
  return (
    <div
      ref={element}
      data-seq={item.seq}
      data-target={target ? '' : undefined}
      className={`item ${item.kind} ${isDelegated ? 'nested' : ''}`}
    >
      {item.kind === 'prompt' && <Speaker name={isSubagents ? speaker : 'You'} at={item.at} />}
      {opensTurn && <Speaker name={isSubagents ? 'Subagent' : speaker} at={item.at} />}
      <Boundary>
        <Body item={shown} fold={fold} isTarget={!!target} rest={rest} />
      </Boundary>
    </div>
  )
})

function Speaker({ name, at }: { name: string; at: string | null }): ReactNode {
  return (
    <p className="speaker row">
      <span className="group-label">{name}</span>
      {at && <time dateTime={at}>{formatClock(at)}</time>}
    </p>
  )
}

/** `rest` offers what was cut from the item's texts. */
function Body(props: {
  item: ConversationItem
  fold: FoldState
  isTarget: boolean
  rest: ReactNode
}): ReactNode {
  const { item, fold, isTarget, rest } = props
  switch (item.kind) {
    case 'prompt':
      return (
        <div className="bubble stack tight">
          {item.body.text && (
            <>
              <p className="plain-text">
                <Marked text={item.body.text.trimEnd()} />
              </p>
              <CopyMessage seq={item.seq} body={item.body} />
            </>
          )}
          {item.imageCount > 0 && (
            <p className="detail">{formatCount(item.imageCount, 'image')}, not shown</p>
          )}
          {rest}
        </div>
      )
    case 'reply':
      return (
        <div className="said stack tight">
          <Markdown text={item.body.text} />
          <CopyMessage seq={item.seq} body={item.body} />
          {rest}
        </div>
      )
    case 'thinking':
      return (
        <Fold state={fold} head={<span className="dim">Thinking</span>}>
          <div className="dim stack tight">
            <Markdown text={item.body.text} />
            {rest}
          </div>
        </Fold>
      )
    case 'tool':
      return <ToolCall call={item} fold={fold} isTarget={isTarget} rest={rest} />
    case 'notice':
      return <Notice notice={item} fold={fold} rest={rest} />
    case 'compaction':
      return (
        <p className="divider detail">
          Context compacted{{ auto: ' automatically', manual: ' on request' }[item.trigger ?? '']}
        </p>
      )
  }
}
