import { formatCount } from '../../../shared/format/amount'
import { baseName } from '../../../shared/format/path'
import { formatClock, formatDay } from '../../../shared/format/time'
import type { Project } from '../../../shared/models/project'
import type { Session } from '../../../shared/models/session'
import type { Row } from './menu-model'
import { oneLine } from './plain-text'

export interface RecoveryState {
  projects: Project[]
  /** The sessions that need recovery, newest first. */
  interrupted: Session[]
  /** How many sessions a restart of the computer ended. */
  rebootCount: number
  /** The service's clock. Null until it has answered. */
  now: string | null
}

const MAX_SESSION_ROWS = 5
const NAME_COLUMNS = 28
const CAUSE_COLUMNS = 48

export function recoveryRows(state: RecoveryState): Row[] {
  const { interrupted, rebootCount } = state
  const rows = interrupted.slice(0, MAX_SESSION_ROWS).map((session) => sessionRow(state, session))
  if (interrupted.length > rows.length) {
    const session = interrupted[rows.length]?.id ?? null
    rows.push({
      label: `${interrupted.length - rows.length} more…`,
      action: { type: 'open', to: { view: 'recovery', session } },
    })
  }
  if (rebootCount > 0) {
    rows.push({
      label: `Reopen ${formatCount(rebootCount, 'session')} from before the restart…`,
      action: { type: 'open', to: { view: 'reboot' } },
    })
  }
  return rows.length > 0 ? [{ label: 'Needs recovery' }, ...rows] : []
}

/** `billing-api: killed during npm test`. */
export function describeCause(projects: Project[], path: string | null, label: string): string {
  const project = projects.find((each) => each.path === path)
  const name = project?.label ?? (path === null ? 'no project' : baseName(path))
  // An abbreviation such as "API" keeps its capitals.
  const cause = label.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())
  return `${oneLine(name, NAME_COLUMNS)}: ${oneLine(cause, CAUSE_COLUMNS)}`
}

function sessionRow({ projects, now }: RecoveryState, session: Session): Row {
  const { id, project, endingLabel, endedAt } = session
  // Until a limit resets, its label has the time that matters.
  const when = endedAt && now && !/resets/.test(endingLabel) ? `, ${timeOrDay(endedAt, now)}` : ''
  return {
    label: `Recover ${describeCause(projects, project, endingLabel)}${when}`,
    action: { type: 'recover', session: id },
  }
}

export function timeOrDay(at: string, now: string): string {
  const day = formatDay(at, now)
  return day === 'today' ? formatClock(at) : day
}
