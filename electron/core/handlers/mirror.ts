import type { Warning } from '../../../shared/models/basics'
import type { Status } from '../../../shared/models/status'
import { archiveBytes } from '../archive/copies'
import type { Context } from '../context'
import { countHandoffs } from '../db/handoffs'
import { countSessions } from '../db/sessions'
import { setAsideWarnings } from '../db/set-aside'
import { allWarnings } from '../db/warnings'
import { refresh, scan } from '../ingest'
import { isArchiveFull, refreshCopies } from '../ingest/copies'
import { deleteCopies } from '../ingest/forget'
import { worktreesByProject } from '../projects/activity'
import { observe } from '../recover/endings/observe'
import { mainTranscriptFolders } from '../sources/roots'
import type { SomeHandlers } from './handler'

export function warningsOf({ mirror, settingsFile, activity }: Context): Warning[] {
  const { path: file, problem } = settingsFile.read()
  const ofSettings = problem === null ? [] : [{ path: file, message: problem }]
  return [
    ...ofSettings,
    ...activity.warnings,
    ...setAsideWarnings(mirror.path),
    ...allWarnings(mirror),
  ]
}

export function statusOf(context: Context): Status {
  const { mirror, places, activity } = context
  const roots = mainTranscriptFolders(context)
  return {
    now: new Date(context.clock()).toISOString(),
    home: places.home,
    hasScanned: activity.hasScanned,
    progress: activity.progress,
    projects: worktreesByProject(context).size,
    sessions: countSessions(mirror),
    handoffs: countHandoffs(mirror),
    warningCount: warningsOf(context).length,
    lookedIn: [...roots, places.handoffsDir, ...context.settings.folders],
    mirrorPath: places.mirrorPath,
    archivePath: places.archiveDir,
    archiveBytes: archiveBytes(context.archive),
    isArchiveFull: isArchiveFull(context),
  }
}

export const handlers = {
  'mirror.status': statusOf,
  'mirror.warnings': warningsOf,

  async 'mirror.refresh'(context, { scope }) {
    // The agents sweep their registries, so every look at the disk keeps what they hold.
    await observe(context)
    return { isComplete: await refresh(context, scope) }
  },

  async 'mirror.scan'(context, { rebuild }) {
    await observe(context)
    await scan(context, rebuild)
    return { ...statusOf(context), warnings: warningsOf(context) }
  },

  async 'archive.catchUp'(context, { scope }) {
    await refreshCopies(context, scope, false)
    return null
  },

  async 'archive.deleteCopies'(context) {
    await deleteCopies(context)
    await refresh(context, 'all')
    return null
  },
} satisfies SomeHandlers
