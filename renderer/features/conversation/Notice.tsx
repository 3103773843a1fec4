import type { ReactNode } from 'react'
import type { ConversationItem, NoticeTopic } from '../../../shared/models/conversation'
import { Fold, type FoldState } from '../../ui/Fold'
import { Markdown } from '../../ui/text/Markdown'
import { Marked } from '../../ui/text/Marked'

const ONE_LINE_CHARS = 160

const TOPICS: Record<NoticeTopic, { label: string; tone?: string; isMarkdown?: boolean }> = {
  interrupt: { label: 'Interrupted', tone: 'warn' },
  command: { label: 'Command' },
  shell: { label: 'Shell' },
  task: { label: 'Background task' },
  context: { label: 'Added context' },
  brief: { label: 'Brief', isMarkdown: true },
  plan: { label: 'Plan', isMarkdown: true },
  summary: { label: 'Summary so far', isMarkdown: true },
  error: { label: 'Error', tone: 'bad' },
  unavailable: { label: 'Not kept', tone: 'warn' },
}

interface NoticeProps {
  notice: Extract<ConversationItem, { kind: 'notice' }>
  fold: FoldState
  rest: ReactNode
}

/** Something that neither the user nor the agent said. A long one is folded. */
export function Notice({ notice, fold, rest }: NoticeProps): ReactNode {
  const { label, tone = 'dim', isMarkdown = false } = TOPICS[notice.topic]
  const text = notice.body.text.trim()
  const name = <span className={`step-name ${tone}`}>{label}</span>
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
        {isMarkdown ? (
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
