import { GitPullRequest } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import type { Input, Output } from '../../../shared/contract'
import type { ResumeTarget } from '../../../shared/contract/prompts'
import { formatCount } from '../../../shared/format/amount'
import { withoutMarkup } from '../../../shared/format/markup'
import { gitFacts, placeName, titleBesideTask } from '../../../shared/format/now'
import { formatAge } from '../../../shared/format/time'
import { STATUS_WORDS } from '../../../shared/format/validation'
import type { NowRow, WorkState } from '../../../shared/models/now'
import { call } from '../../api/bridge'
import { type Loader, useLoader } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { LIVE_MARKS, type Mark } from '../../domain/entries'
import { focusPane } from '../../domain/focus'
import { openHandoffById, openSession } from '../../domain/open'
import { copyResumePrompt, useIsJustCopied } from '../../domain/resume-prompt'
import { useNow, useTilde } from '../../domain/status'
import { useHandoffStatus } from '../../domain/validation'
import { showProject, showRecovery, showTab } from '../../stores/navigation'
import { moveToEdge } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { Facts } from '../../ui/Facts'
import { Shape } from '../../ui/StatusMark'

const MARKS: Record<WorkState, Mark> = {
  ...LIVE_MARKS,
  'needs-recovery': { shape: 'triangle', tone: 'bad' },
  idle: { shape: 'ring', tone: 'dim' },
}
const HANDOFF_MARK: Mark = { shape: 'diamond', tone: 'accent' }

interface WorkRowProps {
  row: NowRow
  /** Tab stops at one row. Arrows reach the rest. */
  isTabStop: boolean
  wasFocused: boolean
  isMostUrgent: boolean
  onFocus: () => void
}

export function WorkRow(props: WorkRowProps): ReactNode {
  const { row, isTabStop, wasFocused, isMostUrgent, onFocus } = props
  const { label, state, task, taskSource, lastActiveAt } = row
  const [now, tilde] = [useNow(), useTilde()]
  const tabIndex = isTabStop ? 0 : -1
  const text = withoutMarkup(task ?? 'Untitled session')
  const target = resumeTarget(row)
  const isCopied = useIsJustCopied(target)

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return
    if (event.key === 'ArrowLeft') focusPane('sidebar')
    if (event.key === 'c') attempt(() => copyResumePrompt(target))
  }

  return (
    <li className="now-row" data-state={state} onFocus={onFocus} onKeyDown={onKeyDown}>
      <Shape {...(taskSource === 'handoff' ? HANDOFF_MARK : MARKS[state])} />
      <span className="now-project clip">{label}</span>
      <span className="now-place detail clip">{placeName(row)}</span>
      <button
        type="button"
        className="now-task"
        data-stop
        data-was-focused={wasFocused || undefined}
        tabIndex={tabIndex}
        aria-label={[label, row.stateLabel, text].filter(Boolean).join(': ')}
        title={`${text}\n${tilde(row.worktree)}`}
        onClick={() => attempt(() => open(row))}
      >
        <span className="clip" dir="auto">
          {taskSource === 'handoff' && row.handoff?.title !== task && 'Next: '}
          {text}
        </span>
      </button>
      <span className="now-note detail clip">
        <Facts of={notes(row)} />
      </span>
      <span className="now-age detail">
        {lastActiveAt && state !== 'working' && (
          <time dateTime={lastActiveAt}>{formatAge(lastActiveAt, now)}</time>
        )}
      </span>
      <span className="now-facts detail">
        <WorkspaceFacts row={row} tabIndex={tabIndex} />
      </span>
      {state === 'idle' ? (
        <Button
          tabIndex={tabIndex}
          title="Copy resume prompt (C)"
          onClick={() => attempt(() => copyResumePrompt(target))}
        >
          {isCopied ? 'Copied' : 'Copy prompt'}
        </Button>
      ) : (
        <Button
          variant={isMostUrgent ? 'primary' : 'plain'}
          tabIndex={-1}
          onClick={() => attempt(() => open(row))}
        >
          {state === 'needs-recovery' ? 'Recover' : 'Open'}
        </Button>
      )}
      {row.question && (
        <p className="now-question" dir="auto">
          {row.question}
        </p>
      )}
    </li>
  )
}

/** A worktree's prompt has its handoff too, but is about the branch that is checked out. */
function resumeTarget({ session, taskSource, worktree }: NowRow): ResumeTarget {
  return session && taskSource === 'session' ? { session: session.id } : { folder: worktree }
}

async function open({ state, session, handoff, taskSource, project }: NowRow): Promise<void> {
  if (handoff && taskSource === 'handoff') await openHandoffById(handoff.id)
  else if (!session) showProject(project)
  else if (state === 'needs-recovery') showRecovery(session.id)
  else {
    // In one go, so that it is one step of Back.
    const detail = await call('sessions.get', { id: session.id })
    moveToEdge(session.id, 'end')
    openSession(detail.session)
  }
}

function notes(row: NowRow): ReactNode[] {
  const { state, stateLabel, followUp, otherSessionCount } = row
  return [
    stateLabel && <span className={MARKS[state].tone}>{stateLabel}</span>,
    otherSessionCount > 0 && formatCount(otherSessionCount, 'more session'),
    followUp && `Then “${followUp}”`,
    titleBesideTask(row),
  ]
}

/** `state` is part of the question only so that git is asked again when a turn ends. */
const WORKING_STATE: Loader<
  Input<'projects.workingState'> & { state: WorkState },
  Output<'projects.workingState'>
> = {
  name: 'now.workingState',
  subjects: ['commits'],
  load: ({ worktree, branch }) => call('projects.workingState', { worktree, branch }),
}

/** What git says comes after the row, into room that is kept for it. */
function WorkspaceFacts({ row, tabIndex }: { row: NowRow; tabIndex: number }): ReactNode {
  const { worktree, branch, state, isMissing, holdsWorktree, pullRequest, handoff } = row
  const git = useLoader(WORKING_STATE, isMissing ? null : { worktree, branch, state }).data
  const checked = useHandoffStatus(isMissing ? null : (handoff?.id ?? null))
  const facts = [
    isMissing && <span className="warn">Folder missing</span>,
    ...(git ? gitFacts(holdsWorktree ? git : { ...git, uncommittedFiles: null }) : []),
    checked && checked.status !== 'unknown' && (
      <button
        type="button"
        className={checked.status === 'drifted' ? 'warn' : undefined}
        title={checked.summary}
        tabIndex={tabIndex}
        onClick={() =>
          attempt(() => openHandoffById(checked.id).then(() => showTab('against-head')))
        }
      >
        Handoff {STATUS_WORDS[checked.status].toLowerCase()}
      </button>
    ),
    pullRequest && (
      <a
        href={pullRequest.url}
        target="_blank"
        rel="noreferrer"
        tabIndex={tabIndex}
        aria-label={`Pull request #${pullRequest.number}`}
      >
        <GitPullRequest />#{pullRequest.number}
      </a>
    ),
  ]
  return <Facts of={facts} />
}
