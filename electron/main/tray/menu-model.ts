import { STAGE_LABELS } from '../../../shared/format/status'
import type { Destination } from '../../../shared/events'
import { formatCount } from '../../../shared/format/amount'
import type { HandoffId, SessionId } from '../../../shared/models/basics'
import type { Progress, Status } from '../../../shared/models/status'
import type { TrayIcon } from '../platform/desktop'
import { oneLine } from './plain-text'
import { type PromptRow, promptRows } from './prompt-rows'
import { type RecoveryState, recoveryRows } from './recovery-rows'
import { NO_TEAM, teamRows, type TeamState } from './team'

export type TrayAction =
  | { type: 'copy'; worktree: string; name: string }
  | { type: 'recover'; session: SessionId }
  | { type: 'open'; to?: Destination }
  | { type: 'leave-demo' }
  | { type: 'quit' }

/** A row with neither action nor submenu only informs. Labels are plain text, not yet escaped. */
export interface Row {
  label: string
  action?: TrayAction
  submenu?: Row[]
}

/** What came of the last click, or news for which the system showed no notification. */
export interface Notice {
  kind: 'copied' | 'failed' | 'news'
  text: string
  action?: TrayAction
}

export interface TrayState extends RecoveryState, TeamState {
  /** Those of the listed handoffs that no longer hold. */
  drifted: HandoffId[]
  /** Shown until the service has answered. */
  remembered: PromptRow[]
  /** Null until the service has answered. */
  status: Pick<Status, 'hasScanned' | 'warningCount' | 'isArchiveFull'> | null
  progress: Progress | null
  isDemo: boolean
  /** Why the rows may be out of date. */
  problem: string | null
  notice: Notice | null
}

export interface TrayModel {
  icon: TrayIcon
  /** Never holds text from a file, since some desktops render it as markup. */
  tooltip: string
  sections: Row[][]
}

const MAX_SUBMENU_ROWS = 25
const SUBMENU_COLUMNS = 52
const MESSAGE_COLUMNS = 90
/** Less work is over before anyone could read about it. */
const NOTABLE_BYTES = 8 * 1024 * 1024

export function trayModel(state: TrayState): TrayModel {
  const sections = [
    demoRows(state),
    recoveryRows(state),
    promptRows(state),
    teamRows(state),
    statusRows(state),
    openRows(state),
    APP_ROWS,
  ]
  const icon = iconFor(state)
  const summary = { copied: 'resume prompt copied', attention: 'needs attention', normal: null }[
    icon
  ]
  const title = state.isDemo ? 'Baton (demo)' : 'Baton'
  return {
    icon,
    tooltip: summary ? `${title}: ${summary}` : title,
    sections: sections.filter((rows) => rows.length > 0),
  }
}

/** Before the service has answered. */
export const NOTHING_KNOWN = {
  ...NO_TEAM,
  projects: [],
  interrupted: [],
  rebootCount: 0,
  drifted: [],
  remembered: [],
  now: null,
  status: null,
  notice: null,
} satisfies Partial<TrayState>

const OPEN_SETTINGS: TrayAction = { type: 'open', to: { view: 'settings' } }

const APP_ROWS: Row[] = [
  { label: 'Settings…', action: OPEN_SETTINGS },
  { label: 'Quit', action: { type: 'quit' } },
]

function iconFor({ notice, problem, status, interrupted, rebootCount }: TrayState): TrayIcon {
  if (notice?.kind === 'copied') return 'copied'
  if (interrupted.length + rebootCount > 0) return 'attention'
  return notice || problem || status?.isArchiveFull ? 'attention' : 'normal'
}

function demoRows({ isDemo }: TrayState): Row[] {
  if (!isDemo) return []
  return [
    { label: 'Demo with sample data' },
    { label: 'Leave the demo', action: { type: 'leave-demo' } },
  ]
}

/** These come below the prompts, so that their coming and going moves no prompt row. */
function statusRows({ notice, problem, progress, status }: TrayState): Row[] {
  const rows: Row[] = []
  if (notice) {
    const { kind, text, ...click } = notice
    const sign = { copied: '✓', failed: '✕', news: '●' }[kind]
    rows.push({ label: `${sign} ${oneLine(text, MESSAGE_COLUMNS)}`, ...click })
  }
  if (problem) rows.push({ label: oneLine(problem, MESSAGE_COLUMNS), action: { type: 'open' } })
  if (progress && progress.totalBytes >= NOTABLE_BYTES) rows.push({ label: progressText(progress) })
  if (status?.isArchiveFull) {
    rows.push({ label: 'The archive is full, so copying has paused…', action: OPEN_SETTINGS })
  }
  if (status?.warningCount) {
    rows.push({
      label: `${formatCount(status.warningCount, 'warning')} about files…`,
      action: { type: 'open', to: { view: 'warnings' } },
    })
  }
  return rows
}

/** In steps of ten, since each change of the menu closes it on some desktops. */
function progressText({ stage, doneBytes, totalBytes }: Progress): string {
  const percent = Math.min(90, Math.floor((doneBytes / totalBytes) * 10) * 10)
  return `${stage === 'archiving' ? 'Keeping copies' : STAGE_LABELS[stage]}… ${percent}%`
}

function openRows({ projects }: TrayState): Row[] {
  const submenu = projects.slice(0, MAX_SUBMENU_ROWS).map(({ label, path }): Row => ({
    label: oneLine(label, SUBMENU_COLUMNS),
    action: { type: 'open', to: { view: 'project', path } },
  }))
  return [
    ...(submenu.length > 0 ? [{ label: 'Open project', submenu }] : []),
    { label: 'Search…', action: { type: 'open', to: { view: 'search' } } },
    { label: 'Open Baton', action: { type: 'open' } },
  ]
}
