import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { withoutMarkup } from '../../../shared/format/markup'
import { formatClock } from '../../../shared/format/time'
import {
  endingOf,
  handoffFate,
  handoffMark,
  handoffTitle,
  sessionFacts,
  sessionFate,
  sessionMark,
  sessionTitle,
} from '../../domain/entries'
import { useProjectLabel } from '../../domain/status'
import { useStatusWord } from '../../domain/validation'
import { EntryLines } from '../../ui/EntryLines'
import { Facts } from '../../ui/Facts'
import { Shape } from '../../ui/StatusMark'
import { type EntryRow, showsRequests } from './rows'

export function EntryContent(props: {
  row: EntryRow
  showsProject: boolean
  namesakes: ReadonlySet<string>
}): ReactNode {
  const { row, showsProject, namesakes } = props
  const labelOf = useProjectLabel()
  const project = (path: string | null): string | null => (showsProject ? labelOf(path) : null)
  const status = useStatusWord(row.kind === 'handoff' ? row.handoff : null)
  const time = <time dateTime={row.at}>{formatClock(row.at)}</time>

  switch (row.kind) {
    case 'session': {
      const { session, day } = row
      // How it ended is a fact of its last day alone.
      const ending = day.isLast && endingOf(session)
      const fate = day.isLast && sessionFate(session)
      return (
        <>
          <EntryLines
            mark={day.isLast ? sessionMark(session) : { shape: 'ring', tone: 'dim' }}
            title={sessionTitle(session)}
            aside={time}
            facts={[
              project(session.project),
              namesakes.has(session.id) && <code>{session.shortId}</code>,
              ending && <span className={ending.tone}>{ending.label}</span>,
              ...(fate ? [fate] : sessionFacts(day)),
              !day.isLast && 'went on later',
            ]}
          />
          {showsRequests(day) && (
            <span className="entry-note detail clip" title={day.requests.join('\n')}>
              <Facts
                of={day.requests.map((text, index) => (
                  <q key={index}>{text}</q>
                ))}
              />
            </span>
          )}
        </>
      )
    }
    case 'handoff': {
      const { handoff } = row
      const next = handoff.nextStep ? `Next: ${withoutMarkup(handoff.nextStep)}` : 'Handoff'
      return (
        <EntryLines
          mark={handoffMark(handoff)}
          title={handoffTitle(handoff)}
          aside={handoff.hasTimeOfDay && time}
          facts={[project(handoff.project), status, handoffFate(handoff) ?? next]}
        />
      )
    }
    case 'commits': {
      const count = row.commits.length > 1 && formatCount(row.commits.length, 'commit')
      return (
        <>
          {row.isOfSession ? <span className="elbow" /> : <Shape shape="small-ring" tone="dim" />}
          <span className="detail clip">
            <Facts
              of={[!row.isOfSession && project(row.project), count, row.commits[0]?.subject]}
            />
          </span>
          <span className="detail">{time}</span>
        </>
      )
    }
  }
}
