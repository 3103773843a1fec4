import { isSameDay } from 'date-fns/isSameDay'
import { Copy, FilePen, GitCommitHorizontal, GitPullRequest, X } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { withoutMarkup } from '../../../shared/format/markup'
import { formatClock, formatDayHeading } from '../../../shared/format/time'
import { uniqueLabels } from '../../../shared/format/unique-labels'
import type { OutlineEntry } from '../../../shared/models/history'
import type { Session } from '../../../shared/models/session'
import type { Commit } from '../../../shared/models/timeline'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { copyComposed } from '../../domain/resume-prompt'
import { useNow } from '../../domain/status'
import { reveal, showInConversation } from '../../stores/navigation'
import { noteBookmark, type Reading, useReading } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { moveFocus } from '../../ui/keys'
import { PathText } from '../../ui/PathText'
import { Empty, Loaded } from '../../ui/states'
import './outline.css'

const FIRST_FILES = 3

/** A session's requests in order, each with what came of it. */
export function Outline({ session }: { session: Session }): ReactNode {
  return (
    <Loaded query={useQuery('history.outline', { id: session.id })}>
      {(entries) =>
        entries.length > 0 ? (
          <Requests session={session} entries={entries} />
        ) : (
          <Empty title="No requests">
            <p>Nothing was typed in this session.</p>
          </Empty>
        )
      }
    </Loaded>
  )
}

/** The item of the session's own conversation that the user is at. Null at either end. */
function readSeq({ bookmarks, target }: Reading): number | null {
  const bookmark = bookmarks['']
  if (bookmark === 'target') return target?.anchor.subagent === null ? target.anchor.seq : null
  return typeof bookmark === 'object' ? bookmark.seq : null
}

function Requests({ session, entries }: { session: Session; entries: OutlineEntry[] }): ReactNode {
  const now = useNow()
  const list = useRef<HTMLOListElement>(null)
  const seq = useReading(session.id, readSeq)
  const current = entries.findLast(({ anchor }) => seq !== null && anchor.seq <= seq)
  useLayoutEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' })
  }, [current?.number])
  return (
    <ol
      ref={list}
      className="outline readable"
      aria-label="Requests"
      onKeyDown={(event) => moveFocus(event, '.outline-line:is(button, a)', 'vertical')}
    >
      {entries.map((entry, index) => (
        <li key={entry.anchor.seq} aria-current={entry === current}>
          {entry.at && !isSameDay(entry.at, entries[index - 1]?.at ?? 0) && (
            <h2 className="group-label">{formatDayHeading(entry.at, now)}</h2>
          )}
          <RequestRow session={session} entry={entry} />
        </li>
      ))}
    </ol>
  )
}

function RequestRow({ session, entry }: { session: Session; entry: OutlineEntry }): ReactNode {
  const { number, at, anchor, text, additions, files, commits, pullRequests, failure } = entry
  const hasOutcome = files.length + commits.length + pullRequests.length > 0 || failure !== null
  const copyPrompt = (): Promise<void> =>
    copyComposed(call('recovery.get', { id: session.id, asOf: number }))
  function openCommit(commit: Commit): void {
    // Recorded as a place of its own first, so that Back returns to this request.
    noteBookmark(session.id, null, { seq: anchor.seq, topPx: 0 })
    queueMicrotask(() =>
      reveal({ kind: 'commits', project: commit.project, commits: [commit] }, commit),
    )
  }
  return (
    <div className="outline-entry">
      <span className="outline-number detail">{number}</span>
      <div>
        <button
          type="button"
          className="outline-line request"
          onClick={() => showInConversation(anchor)}
        >
          <span dir="auto">{text}</span>
        </button>
        {additions.map((added) => (
          <button
            key={added.anchor.seq}
            type="button"
            className="outline-line"
            onClick={() => showInConversation(added.anchor)}
          >
            <span className="dim">Added</span>
            <span className="clip" dir="auto">
              {added.text}
            </span>
          </button>
        ))}
        {!hasOutcome && entry.answer && (
          <p className="outline-line detail">
            <span className="clip" dir="auto">
              {withoutMarkup(entry.answer)}
            </span>
          </p>
        )}
        {files.length > 0 && <Files files={files} />}
        {commits.map((commit) => (
          <CommitLine key={commit.sha} {...commit} open={openCommit} />
        ))}
        {pullRequests.map(({ number, url }) => (
          <a
            key={url}
            className="outline-line"
            href={url}
            title={url}
            target="_blank"
            rel="noreferrer"
          >
            <GitPullRequest /> Pull request #{number}
          </a>
        ))}
        {failure && (
          <button
            type="button"
            className="outline-line"
            title={failure.error}
            onClick={() => showInConversation(failure.anchor)}
          >
            <X className="bad" />
            <span className="bad">Failed</span>
            <code className="clip">{failure.command}</code>
          </button>
        )}
      </div>
      <Button
        variant="quiet"
        title={`Copy a prompt as of request ${number}`}
        onClick={() => attempt(copyPrompt)}
      >
        <Copy />
      </Button>
      <time className="detail" dateTime={at ?? undefined}>
        {at && formatClock(at)}
      </time>
    </div>
  )
}

function Files({ files }: { files: string[] }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const rest = files.length - FIRST_FILES
  const labels = uniqueLabels(files)
  return (
    <>
      <button
        type="button"
        className="outline-line"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <FilePen />
        <span className="clip dim">
          {isOpen
            ? formatCount(files.length, 'file')
            : files
                .slice(0, FIRST_FILES)
                .map((file) => labels.get(file) ?? file)
                .join(', ')}
        </span>
        {!isOpen && rest > 0 && <span className="dim">+{rest}</span>}
      </button>
      {isOpen && (
        <ul className="outline-files">
          {files.map((path) => (
            <li key={path}>
              <PathText path={path} />
            </li>
          ))}
        </ul>
      )}
    </>
  )
}

function CommitLine({
  sha,
  subject,
  inRepository,
  open,
}: OutlineEntry['commits'][number] & { open: (commit: Commit) => void }): ReactNode {
  const content = (
    <>
      <GitCommitHorizontal />
      <code className={inRepository ? 'accent' : 'dim'}>{sha.slice(0, 7)}</code>{' '}
      <span className="clip">{subject}</span>
    </>
  )
  if (!inRepository) {
    return (
      <p className="outline-line" title="No local branch has this commit now">
        {content}
      </p>
    )
  }
  return (
    <button type="button" className="outline-line" onClick={() => open(inRepository)}>
      {content}
    </button>
  )
}
