import { formatCount } from '../../shared/format/amount'
import type { HandoffSummary } from '../../shared/models/handoff'
import type { Session } from '../../shared/models/session'
import { call } from '../api/bridge'
import { type Match, reveal, showProject } from '../stores/navigation'
import { announce } from '../stores/toast'
import { withFolder } from './attempt'

export function openSession(session: Session, match: Match | null = null): void {
  const place = { project: session.project, at: session.endedAt ?? session.startedAt }
  reveal({ kind: 'session', id: session.id }, place, { tab: match && 'conversation', match })
}

export function openHandoff(handoff: HandoffSummary, match: Match | null = null): void {
  const place = { project: handoff.project, at: handoff.writtenAt }
  reveal({ kind: 'handoff', id: handoff.id }, place, { tab: match?.line ? 'source' : null, match })
}

export function addFolder(): Promise<void> {
  return withFolder({ title: 'Add a project folder', act: 'Add folder' }, async (path) => {
    showProject((await call('projects.add', { path })).project)
  })
}

/** Asks for a folder, has `write` put files there, and says what it wrote. */
export function exportTo(
  title: string,
  write: (folder: string) => Promise<{ paths: string[] }>,
): Promise<void> {
  return withFolder({ title, act: 'Export' }, async (folder) => {
    const { paths } = await write(folder)
    announce(`Exported ${formatCount(paths.length, 'file')} to ${folder}`)
  })
}
