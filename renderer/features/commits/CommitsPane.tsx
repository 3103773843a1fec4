import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { formatClock, formatMoment } from '../../../shared/format/time'
import type { Commit } from '../../../shared/models/timeline'
import { useQuery } from '../../api/use-query'
import { DetailPane } from '../../domain/DetailPane'
import { useNow, useProjectLabel } from '../../domain/status'
import { Capped } from '../../ui/Capped'
import { Fold } from '../../ui/Fold'
import { Group } from '../../ui/Group'
import { LineCounts } from '../../ui/LineCounts'
import { PathText } from '../../ui/PathText'
import { Loaded } from '../../ui/states'
import { Origins } from './Origins'

/** A commit that vendors a library would otherwise draw tens of thousands of rows. */
const FIRST_FILES = 100

const shortSha = ({ sha }: Commit): ReactNode => <code className="dim">{sha.slice(0, 7)}</code>

export function CommitsPane(props: { project: string; commits: Commit[] }): ReactNode {
  const { project, commits } = props
  const now = useNow()
  const labelOf = useProjectLabel()
  const [latest] = commits
  if (!latest) return null
  const isOne = commits.length === 1
  const authors = [...new Set(commits.map(({ author }) => author))]
  return (
    <DetailPane
      title={isOne ? latest.subject : formatCount(commits.length, 'commit')}
      facts={[
        labelOf(project),
        formatMoment(latest.at, now),
        authors.length > 3 ? formatCount(authors.length, 'author') : authors.join(', '),
        isOne && shortSha(latest),
      ]}
      target={{ folder: project }}
      tabs={[
        {
          id: 'commits',
          label: isOne ? 'Commit' : 'Commits',
          content: isOne ? (
            <Changes key={latest.sha} commit={latest} />
          ) : (
            <CommitList commits={commits} />
          ),
        },
      ]}
    />
  )
}

function CommitList({ commits }: { commits: Commit[] }): ReactNode {
  return commits.map((commit, index) => (
    <Fold
      key={commit.sha}
      startsOpen={index === 0}
      head={
        <>
          {shortSha(commit)}
          <span className="grow clip" title={commit.subject}>
            {commit.subject}
          </span>
          <time className="detail">{formatClock(commit.at)}</time>
        </>
      }
    >
      <Changes commit={commit} />
    </Fold>
  ))
}

function Changes({ commit }: { commit: Commit }): ReactNode {
  const { project, sha } = commit
  return (
    <Loaded query={useQuery('commits.get', { project, sha })}>
      {({ body, files }) => (
        <div className="stack">
          {body.trim() && <p className="plain-text">{body.trim()}</p>}
          <Origins commit={commit} />
          <Group label={`${formatCount(files.length, 'file')} changed`}>
            <Capped className="ruled" items={files} first={FIRST_FILES}>
              {({ path, added, removed }) => (
                <li key={path} className="row">
                  <span className="grow">
                    <PathText path={path} />
                  </span>
                  {added === null || removed === null ? (
                    <span className="detail">binary</span>
                  ) : (
                    <LineCounts added={added} removed={removed} />
                  )}
                </li>
              )}
            </Capped>
          </Group>
        </div>
      )}
    </Loaded>
  )
}
