import { withoutMarkup } from '../../../shared/format/markup'
import { baseName } from '../../../shared/format/path'
import { liveWordOf } from '../../../shared/format/session'
import type { Project, Thread } from '../../../shared/models/project'
import type { Row, TrayState } from './menu-model'
import { oneLine } from './plain-text'

/** A row that copies the prompt for a worktree, without the marks that go stale. */
export interface PromptRow {
  label: string
  worktree: string
  name: string
}

const MAX_PROJECTS = 10
const MAX_PROMPT_ROWS = 18
const ROWS_WHEN_NONE_IS_HOT = 3
const NAME_COLUMNS = 28
const STEP_COLUMNS = 52

export function promptRows(state: TrayState): Row[] {
  const { projects, status, problem, remembered } = state
  const heading = { label: 'Copy resume prompt' }
  if (projects.length > 0) {
    const rows = listedThreads(projects).map(({ project, thread }) =>
      copyingRow(promptRowOf(project, thread), marksOf(state, project, thread)),
    )
    return [heading, ...rows]
  }
  if (problem) return []
  if (!status && remembered.length > 0)
    return [heading, ...remembered.map((row) => copyingRow(row, [])), { label: 'Updating…' }]
  return [{ label: status?.hasScanned ? 'No sessions or handoffs yet' : 'Looking for sessions…' }]
}

/** The threads of work that get a row. */
export function listedThreads(projects: Project[]): { project: Project; thread: Thread }[] {
  const hot = projects.filter((project) => project.isHot)
  const shown =
    hot.length > 0 ? hot.slice(0, MAX_PROJECTS) : projects.slice(0, ROWS_WHEN_NONE_IS_HOT)
  // One project's many worktrees never push another project out.
  let spareRows = MAX_PROMPT_ROWS - shown.length
  return shown.flatMap((project) => {
    const threads = project.threads.slice(0, 1 + spareRows)
    spareRows -= threads.length - 1
    return threads.map((thread) => ({ project, thread }))
  })
}

export function promptRowOf(project: Project, thread: Thread): PromptRow {
  const names = [
    project.label,
    ...(project.threads.length > 1 ? [threadName(project, thread)] : []),
  ]
  const name = names.map((part) => oneLine(part, NAME_COLUMNS)).join(' · ')
  const step = oneLine(withoutMarkup(thread.nextStep ?? thread.topic ?? ''), STEP_COLUMNS)
  return { label: `${name}${step && `: ${step}`}`, worktree: thread.worktree, name }
}

function marksOf({ recent, drifted }: TrayState, project: Project, thread: Thread): string[] {
  return [
    thread.isLive && liveWordOf(recent.filter(({ worktree }) => worktree === thread.worktree)),
    project.isMissing && 'folder missing',
    thread.handoffId && drifted.includes(thread.handoffId) && 'drifted',
  ].flatMap((mark) => mark || [])
}

const copyingRow = ({ label, worktree, name }: PromptRow, marks: string[]): Row => ({
  label: marks.length > 0 ? `${label} (${marks.join(', ')})` : label,
  action: { type: 'copy', worktree, name },
})

/** The branch where that tells the worktrees apart, else the folder. */
function threadName({ threads }: Project, { branch, worktree }: Thread): string {
  if (branch && threads.filter((other) => other.branch === branch).length === 1) return branch
  return baseName(worktree)
}
