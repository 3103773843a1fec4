import type { ReactNode } from 'react'
import { MARKDOWN_NOTICES, NOTICE_LABELS } from '../../../shared/format/conversation'
import type { ConversationItem, NoticeTopic } from '../../../shared/models/conversation'
import { Fold, type FoldState } from '../../ui/Fold'
import { Markdown } from '../../ui/text/Markdown'
import { Marked } from '../../ui/text/Marked'

const ONE_LINE_CHARS = 160

const TONES: Partial<Record<NoticeTopic, string>> = {
  interrupt: 'warn',
  error: 'bad',
  unavailable: 'warn',
}

interface NoticeProps {
  notice: Extract<ConversationItem, { kind: 'notice' }>
  fold: FoldState
  rest: ReactNode
}

/** Something that neither the user nor the agent said. A long one is folded. */
export function Notice({ notice, fold, rest }: NoticeProps): ReactNode {
  const { topic } = notice
  const text = notice.body.text.trim()
  const name = <span className={`step-name ${TONES[topic] ?? 'dim'}`}>{NOTICE_LABELS[topic]}</span>
  if (text.length <= ONE_LINE_CHARS && !text.includes('\n')) {
    return (
      <p className="short-notice">
        {name}{' '}
        <span className="dim">
          <Marked text={text} />
        </span>
      </p>
    )
  }
  const head = (
    <>
      {name} <span className="dim clip">{text.slice(0, ONE_LINE_CHARS)}</span>
    </>
  )
  return (
    <Fold state={fold} head={head}>
      <div className="stack tight">
        {MARKDOWN_NOTICES.includes(topic) ? (
          <Markdown text={text} />
        ) : (
          <p className="plain-text">
            <Marked text={text} />
          </p>
        )}
        {rest}
      </div>
    </Fold>
  )
}
