import { type ReactNode, useCallback } from 'react'
import { withoutMarkup } from '../../../shared/format/markup'
import { SECTION_HEADINGS } from '../../../shared/format/section'
import { formatWritten } from '../../../shared/format/time'
import type { DateSource, Handoff, Item, Section } from '../../../shared/models/handoff'
import { call } from '../../api/bridge'
import { attempt } from '../../domain/attempt'
import { openSessionById } from '../../domain/open'
import { useNow, useTilde } from '../../domain/status'
import { showSourceLine, showTab } from '../../stores/navigation'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { Fold } from '../../ui/Fold'
import { Group } from '../../ui/Group'
import { PathText } from '../../ui/PathText'
import { Properties } from '../../ui/Properties'
import { CodeBlock } from '../../ui/text/Code'
import { Markdown, OpenFileContext } from '../../ui/text/Markdown'
import { Dropped } from './Dropped'

const { nextSteps: _leading, ...FOLDED_SECTIONS } = SECTION_HEADINGS

const DATE_SOURCES: Record<DateSource, string> = {
  stated: 'as the file says',
  commit: 'the time of its commit',
  modified: 'when the file was saved',
}

export function Overview({ handoff }: { handoff: Handoff }): ReactNode {
  const { summary, content, dropped } = handoff
  const [next, ...later] = content.nextSteps
  const hasLead = content.goal !== null || next !== undefined
  const openFile = useCallback(
    (reference: string) =>
      attempt(() => call('handoffs.openInEditor', { id: summary.id, reference })),
    [summary.id],
  )

  return (
    <OpenFileContext value={openFile}>
      <div className="stack readable">
        {content.goal && withoutMarkup(content.goal) !== summary.headline && (
          <Group label="Goal">
            <div className="goal">
              <Markdown text={content.goal} />
            </div>
          </Group>
        )}
        {next && (
          <Group label="Next step">
            <div className="next-step">
              <Statement item={next} />
            </div>
          </Group>
        )}
        {!hasLead && <p className="dim">Baton found no goal or next step in this file.</p>}
        {content.warnings.map((warning) => (
          <Callout key={warning} tone="warn" lead="Warning">
            {warning}
          </Callout>
        ))}
        <Dropped
          items={dropped}
          actions={<Button onClick={() => showTab('versions')}>Compare</Button>}
        />
        <div className="sections">
          <SectionFold label="Later steps" items={later} />
          {Object.entries(FOLDED_SECTIONS).map(([section, label]) => (
            <SectionFold key={section} label={label} items={content[section as Section]} />
          ))}
          {content.readyPrompt && (
            <Fold head="Prompt by its author">
              <CodeBlock code={content.readyPrompt.text} language={null} />
            </Fold>
          )}
          <Fold head="Whole document" startsOpen={!hasLead}>
            <WholeDocument handoff={handoff} />
          </Fold>
        </div>
        <About handoff={handoff} />
      </div>
    </OpenFileContext>
  )
}

function SectionFold({ label, items }: { label: string; items: Item[] }): ReactNode {
  if (items.length === 0) return null
  const head = (
    <>
      <span className="section-name">
        {label} <span className="detail">{items.length}</span>
      </span>
      <span className="section-preview detail clip" aria-hidden>
        {withoutMarkup(items[0]?.text ?? '')}
      </span>
    </>
  )
  return (
    <Fold head={head}>
      <ul className="statements">
        {items.map((item, index) => (
          <li key={index}>
            <Statement item={item} />
          </li>
        ))}
      </ul>
    </Fold>
  )
}

function Statement({ item }: { item: Item }): ReactNode {
  return (
    <div className="statement">
      <Markdown text={item.text} />
      <button
        type="button"
        className="line-link detail"
        title="Show in the source"
        onClick={() => showSourceLine(item.line)}
      >
        line {item.line}
      </button>
    </div>
  )
}

function WholeDocument({ handoff: { summary, source } }: { handoff: Handoff }): ReactNode {
  if (/\.json$/i.test(summary.path)) return <CodeBlock code={source} language="json" />
  // As Markdown, front matter would read as a rule and a heading.
  const [frontMatter = '', fields] = /^---\r?\n(.*?)\n---(?:\r?\n|$)/s.exec(source) ?? []
  return (
    <div className="stack">
      {fields && <CodeBlock code={fields} language="yaml" />}
      <Markdown text={source.slice(frontMatter.length)} />
    </div>
  )
}

function About({ handoff: { summary, content } }: { handoff: Handoff }): ReactNode {
  const now = useNow()
  const tilde = useTilde()
  const { sessionId } = summary
  return (
    <div className="detail">
      <Properties
        of={{
          File: <PathText path={tilde(summary.path)} />,
          Written: `${formatWritten(summary, now)}, ${DATE_SOURCES[summary.dateSource]}`,
          Branch: content.branch && <code>{content.branch}</code>,
          Author: content.author,
          For: content.recipients.join(', '),
          Dialect: content.dialect,
          Session: sessionId && (
            <Button variant="link" onClick={() => attempt(() => openSessionById(sessionId))}>
              Open the session that wrote it
            </Button>
          ),
        }}
      />
    </div>
  )
}
