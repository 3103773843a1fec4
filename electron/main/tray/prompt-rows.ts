import { withoutMarkup } from '../../../shared/format/markup'
import { baseName } from '../../../shared/format/path'
import { hasWaitedLong } from '../../../shared/format/session'
import type { Project, Thread } from '../../../shared/models/project'
import type { Row, TrayState } from './menu-model'
import { oneLine } from './plain-text'
import { timeOrDay } from './recovery-rows'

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
    const toRow = (project: Project, thread: Thread): Row =>
      copyingRow(promptRowOf(project, thread), marksOf(state, project, thread))
    const listed = listedThreads(projects)
    const submenu = projects
      .flatMap((project) => project.threads.map((thread) => ({ project, thread })))
      .filter(
        ({ project, thread }) => project.isHot && !listed.some((one) => one.thread === thread),
      )
      .map(({ project, thread }) => toRow(project, thread))
    return [
      heading,
      ...listed.map(({ project, thread }) => toRow(project, thread)),
      ...(submenu.length > 0 ? [{ label: `${submenu.length} more`, submenu }] : []),
    ]
  }
  if (problem) return []
  if (!status && remembered.length > 0)
    return [heading, ...remembered.map((row) => copyingRow(row, [])), { label: 'Updating…' }]
  return [{ label: status?.hasScanned ? 'No sessions or handoffs yet' : 'Looking for sessions…' }]
}

/** The threads of work that get a row in the menu itself. A project that waits for the user always does. */
export function listedThreads(projects: Project[]): { project: Project; thread: Thread }[] {
  const hot = projects.filter((project) => project.isHot)
  const isWaiting = ({ threads }: Project): boolean => threads.some((one) => one.waitingSince)
  const shown = projects.filter(
    (project, at) =>
      isWaiting(project) ||
      (hot.length > 0
        ? project.isHot && hot.indexOf(project) < MAX_PROJECTS
        : at < ROWS_WHEN_NONE_IS_HOT),
  )
  // One project's many worktrees never push another project out.
  let spareRows = Math.max(0, MAX_PROMPT_ROWS - shown.length)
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

function marksOf({ now, drifted }: TrayState, project: Project, thread: Thread): string[] {
  return [
    liveMark(thread, now),
    project.isMissing && 'folder missing',
    thread.handoffId && drifted.includes(thread.handoffId) && 'drifted',
  ].flatMap((mark) => mark || [])
}

/** It names a time and not a length, since each change of the menu closes it on some desktops. */
function liveMark(thread: Thread, now: string | null): string | null {
  const { liveState, waitingSince } = thread
  const isLong = now && waitingSince && hasWaitedLong(thread, Date.parse(now))
  return isLong ? `● waiting for you since ${timeOrDay(waitingSince, now)}` : liveState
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
