import type { BatonEvent } from '../../../shared/events'
import { formatCount } from '../../../shared/format/amount'
import type { Project } from '../../../shared/models/project'
import type { TrayAction } from './menu-model'
import { describeCause } from './recovery-rows'

interface News {
  title: string
  body: string
  /** What a click on it does. */
  action: TrayAction
}

/** The notification that an event deserves, if any. */
export function newsOf(event: BatonEvent, projects: Project[]): News | null {
  switch (event.type) {
    case 'died': {
      const cause = describeCause(projects, event.project, event.label)
      return {
        title: 'A session needs recovery',
        body: event.title ? `${cause} · ${event.title}` : cause,
        action: { type: 'recover', session: event.sessionId },
      }
    }
    case 'checkpoint':
      return {
        title: 'A session’s context is filling up',
        body: describeCause(projects, event.project, 'a checkpoint was kept'),
        action: { type: 'open', to: { view: 'recovery', session: event.sessionId } },
      }
    case 'rebooted':
      return {
        title: `${formatCount(event.sessionCount, 'session')} ended with the restart`,
        body: 'Click to reopen your work.',
        action: { type: 'open', to: { view: 'reboot' } },
      }
    default:
      return null
  }
}
