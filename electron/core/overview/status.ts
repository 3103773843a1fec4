import type { Warning } from '../../../shared/models/basics'
import type { Status } from '../../../shared/models/status'
import { archiveBytes } from '../archive/copies'
import { restorationWarnings } from '../archive/restore-database'
import type { Context } from '../context'
import { countHandoffs } from '../db/handoffs'
import { countSessions } from '../db/sessions'
import { setAsideWarnings } from '../db/set-aside'
import { allWarnings } from '../db/warnings'
import { damagedCopyWarnings, isArchiveFull, uncopiedWarnings } from '../ingest/copies'
import { worktreesByProject } from '../projects/activity'
import { isExcludedFolder } from '../projects/exclusions'
import { mainTranscriptFolders } from '../sources/roots'

export function currentWarnings(context: Context): Warning[] {
  const { mirror, archive, settingsFile, activity } = context
  const { path: file, problem } = settingsFile.read()
  const ofSettings = problem === null ? [] : [{ path: file, message: problem }]
  return [
    ...ofSettings,
    ...activity.warnings,
    ...restorationWarnings(archive),
    ...damagedCopyWarnings(context),
    ...uncopiedWarnings(context),
    ...setAsideWarnings(mirror.path),
    ...allWarnings(mirror),
  ]
}

export function currentStatus(context: Context): Status {
  const { mirror, places, activity } = context
  return {
    now: new Date(context.clock()).toISOString(),
    home: places.home,
    hasScanned: activity.hasScanned,
    progress: activity.progress,
    projects: worktreesByProject(context).size,
    sessions: countSessions(mirror),
    handoffs: countHandoffs(mirror),
    warningCount: currentWarnings(context).length,
    lookedIn: [
      ...mainTranscriptFolders(context),
      places.handoffsDir,
      ...context.settings.folders.filter((folder) => !isExcludedFolder(context, folder)),
    ],
    mirrorPath: places.mirrorPath,
    archivePath: places.archiveDir,
    archiveBytes: archiveBytes(context.archive),
    isArchiveFull: isArchiveFull(context),
  }
}
