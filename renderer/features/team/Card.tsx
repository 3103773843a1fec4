import type { ReactNode } from 'react'
import { shortEntryPoint } from '../../../shared/format/team'
import type { RepoState, TeamCard } from '../../../shared/models/team'
import { Group } from '../../ui/Group'
import { Shape, type ShapeName } from '../../ui/StatusMark'
import { Markdown } from '../../ui/text/Markdown'
import { WithCode } from '../../ui/text/WithCode'

interface CardProps {
  card: TeamCard
  /** Stands under a repository's row. */
  underRepo?: (repo: string) => ReactNode
  /** Repositories to show although Repo State has no row for them. */
  otherRepos?: readonly RepoState[]
}

/** What the sent card and the receiver card share. Empty parts are left out. */
export function Card({ card, underRepo, otherRepos = [] }: CardProps): ReactNode {
  const repos = [...card.repos, ...otherRepos].map((row) => (
    <>
      <strong>{row.repo}</strong> <code>{row.branch}</code>{' '}
      {row.branch !== row.base && (
        <>
          <span className="dim">→ {row.pr !== null && `PR #${row.pr} to `}</span>
          <code className="dim">{row.base}</code>
        </>
      )}
      {underRepo?.(row.repo)}
    </>
  ))
  const withCode = (text: string): ReactNode => <WithCode text={text} />
  return (
    <>
      {card.briefing && <Markdown text={card.briefing} />}
      {card.nextSteps.length > 0 && (
        <Group label="Next steps">
          <ol className="card-lines">
            {card.nextSteps.map((step, at) => (
              <li key={at}>
                <span className="detail step-number" aria-hidden>
                  {at + 1}.
                </span>
                <div>{withCode(step)}</div>
              </li>
            ))}
          </ol>
        </Group>
      )}
      <Lines label="Repos" shape="open-diamond" lines={repos} />
      <Lines label="Open threads" shape="ring" lines={card.openThreads.map(withCode)} />
      <Lines
        label="Artifacts"
        shape="dot"
        lines={card.artifacts.map(({ type, title }) => `${type}: ${title}`)}
      />
      <Lines
        label="Entry points"
        shape="small-ring"
        lines={card.entryPoints.map(shortEntryPoint).map(withCode)}
      />
    </>
  )
}

function Lines(props: { label: string; shape: ShapeName; lines: ReactNode[] }): ReactNode {
  if (props.lines.length === 0) return null
  return (
    <Group label={props.label}>
      <ul className="card-lines">
        {props.lines.map((line, at) => (
          <li key={at}>
            <Shape shape={props.shape} tone="dim" />
            <div>{line}</div>
          </li>
        ))}
      </ul>
    </Group>
  )
}
