import type { Scope } from '../../../shared/contract/mirror'
import type { Context } from '../context'
import { emptyMirror } from '../db/open'
import { sessionsStartingWith } from '../db/sessions'
import { locate } from '../projects/locate'
import { waitForLock } from '../system/lock'
import { mirrorTeams } from '../team/mirror'
import { refreshCopies } from './copies'
import { forgetCrashes } from './crash-guard'
import { refreshFolders } from './folders'
import { finishForgetting } from './forget'
import { type ProjectScope, refreshHandoffs } from './handoffs'
import { isInScope } from './handoffs/search-roots'
import { finishScrub } from './scrub'
import { indexingLockOf, refreshTranscripts } from './transcripts'

/**
 * Brings the mirror up to date. A start, a file event and a wake from sleep all come down to this,
 * and any number of processes may do it at once. False if a backlog was left to another process.
 */
export async function refresh(context: Context, scope: Scope, waits = false): Promise<boolean> {
  await finishForgetting(context)
  const isComplete = await refreshTranscripts(context, scope, { waits })
  await refreshFolders(context, scope !== 'all' && 'project' in scope ? scope.project : null)
  const projects = projectsIn(context, scope)
  await refreshHandoffs(context, projects, { isThorough: waits })
  const isWanted = (workspace: string): boolean => isInScope(projects, workspace)
  const hasAllTeams = await mirrorTeams(context, { isWanted, isThorough: waits })
  if (scope === 'all' && !context.activity.hasScanned) {
    context.activity.hasScanned = true
    context.changed('status')
  }
  return isComplete && hasAllTeams
}

/** Returns only when mirror and archive are complete. */
export async function scan(context: Context, rebuild: boolean): Promise<void> {
  if (rebuild) {
    const release = await waitForLock(indexingLockOf(context), context.signal)
    await context.mirror.write(() => emptyMirror(context.mirror)).finally(release)
    context.changed('sessions', 'handoffs', 'projects', 'commits', 'status')
  }
  forgetCrashes(context)
  await refresh(context, 'all', true)
  await finishScrub(context)
  await refreshCopies(context, 'all', true)
}

function projectsIn(context: Context, scope: Scope): ProjectScope {
  if (scope === 'all') return 'all'
  if ('project' in scope)
    return { folders: [scope.project], projects: [locate(context, scope.project).project] }
  const sessions = sessionsStartingWith(context.mirror, scope.session)
  return { folders: [], projects: sessions.flatMap(({ project }) => project ?? []) }
}
