import type { Scope } from '../../../shared/contract/mirror'
import type { Context } from '../context'
import { emptyMirror } from '../db/open'
import { sessionsStartingWith } from '../db/sessions'
import { forgetCrashes } from '../ingest/crash-guard'
import { refreshFolders } from '../ingest/folders'
import { adoptLostCopies, finishOwedWork } from '../ingest/forget'
import { type HandoffFolder, refreshHandoffs } from '../ingest/handoffs'
import { syncKeptVersions } from '../ingest/handoffs/kept-versions'
import { isInScope, type ProjectScope } from '../ingest/handoffs/search-roots'
import { screenSnapshots } from '../ingest/handoffs/snapshots'
import { finishScrub } from '../ingest/scrub'
import { indexingLockOf, refreshTranscripts } from '../ingest/transcripts'
import { surveyTranscripts } from '../ingest/transcripts/survey'
import { locate } from '../projects/locate'
import { waitForLock } from '../system/lock'
import { mirrorTeams } from '../team/mirror'
import { leaveToTeams } from '../team/workspace/membership'
import { keepUp, oweBackup, oweCopies } from './keep-up'

/** The parts to bring up to date. One that is left out is known not to have changed. */
export interface SyncPlan {
  sessions?: Scope
  /** A function is asked after the sessions are read, since those can name the projects. */
  handoffs?: ProjectScope | (() => ProjectScope)
  teams?: ProjectScope | (() => ProjectScope)
  /** Looks at everything, and waits for another process that is at the same work. */
  isThorough?: boolean
  /** Takes the watcher's word for what has changed, where it can vouch for that. */
  isWatched?: boolean
}

export interface Synced {
  /** False if a backlog was left to another process. */
  isComplete: boolean
  /** The folders in which a change can concern the handoffs. */
  handoffFolders: HandoffFolder[]
}

/**
 * Brings the mirror up to date. A command, a start, a file event and a wake from sleep all come down
 * to this one sequence, and any number of processes may run it at once.
 */
export async function sync(context: Context, plan: SyncPlan): Promise<Synced> {
  const { sessions, handoffs, teams, isThorough = false, isWatched = false } = plan
  const resolve = (scope: ProjectScope | (() => ProjectScope)): ProjectScope =>
    typeof scope === 'function' ? scope() : scope
  const synced: Synced = { isComplete: true, handoffFolders: [] }
  let isVouchedFor = false
  if (sessions) {
    await finishOwedWork(context)
    if (isThorough) await finishScrub(context)
    isVouchedFor = isWatched && (await context.activity.readWatchedChanges?.()) === true
    if (!isVouchedFor)
      synced.isComplete = await refreshTranscripts(context, sessions, { waits: isThorough })
    await refreshFolders(
      context,
      sessions !== 'all' && 'project' in sessions ? sessions.project : null,
    )
  }
  // A narrower scope can name a folder that nothing watches yet.
  if (
    handoffs &&
    !(isVouchedFor && sessions === 'all' && context.activity.areHandoffsCurrent?.())
  ) {
    await screenSnapshots(context)
    synced.handoffFolders = await refreshHandoffs(context, resolve(handoffs), {
      isThorough,
      leaveToTeams,
    })
  }
  if (teams) {
    const scope = resolve(teams)
    const isWanted = (workspace: string): boolean => isInScope(scope, workspace)
    if (!(await mirrorTeams(context, { isWanted, isThorough }))) synced.isComplete = false
  }
  // A process that watches has a lane for all sessions, which waits until a backlog is indexed.
  if (sessions && !(sessions === 'all' && context.activity.isWatching)) oweCopies(context, sessions)
  else oweBackup(context)
  return synced
}

/** Every part, within a scope. False if a backlog was left to another process. */
export async function refresh(
  context: Context,
  scope: Scope,
  manner: Pick<SyncPlan, 'isThorough' | 'isWatched'> = {},
): Promise<boolean> {
  const projects = (): ProjectScope => projectsIn(context, scope)
  const { isComplete } = await sync(context, {
    sessions: scope,
    handoffs: projects,
    teams: projects,
    ...manner,
  })
  if (scope === 'all') markScanned(context)
  return isComplete
}

export function markScanned(context: Context): void {
  if (context.activity.hasScanned) return
  context.activity.hasScanned = true
  context.changed('status')
}

/** Returns only when mirror and archive are complete. */
export async function scan(context: Context, rebuild: boolean): Promise<void> {
  await checkArchive(context, rebuild ? 'all' : 'due')
  if (rebuild) {
    // Both first move into the archive what only the mirror has.
    await surveyTranscripts(context)
    await syncKeptVersions(context, true)
    const release = await waitForLock(indexingLockOf(context), context.signal)
    await context.mirror.write(() => emptyMirror(context.mirror)).finally(release)
    context.changed('sessions', 'handoffs', 'projects', 'commits', 'status')
  }
  forgetCrashes(context)
  await refresh(context, 'all', { isThorough: true })
  await keepUp(context, 'all', true)
}

/** Finds what is damaged or unlisted in the archive, and mends what can be. */
export async function checkArchive(context: Context, copies: 'due' | 'all'): Promise<void> {
  const { checkCopies, checkDatabase } = await import('../ingest/check-archive')
  checkDatabase(context)
  await finishOwedWork(context)
  await adoptLostCopies(context)
  await checkCopies(context, copies)
}

function projectsIn(context: Context, scope: Scope): ProjectScope {
  if (scope === 'all') return 'all'
  if ('project' in scope)
    return { folders: [scope.project], projects: [locate(context, scope.project).project] }
  const sessions = sessionsStartingWith(context.mirror, scope.session)
  return { folders: [], projects: sessions.flatMap(({ project }) => project ?? []) }
}
