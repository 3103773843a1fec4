import type { Output, ParsedInput } from '../../../shared/contract'
import type { Warning } from '../../../shared/models/basics'
import type { Watched } from '../../../shared/models/doctor'
import type { Context } from '../context'
import { filesThatAreNoHandoff } from '../db/handoff-files'
import { currentStatus, currentWarnings } from '../overview/status'
import { worktreesByProject } from '../projects/activity'
import { mainTranscriptFolders } from '../sources/roots'
import { checkArchive } from '../sync/refresh'
import { statOrNull } from '../system/files'
import { runChecks } from './checks'

function watchedBy(context: Context): Watched[] {
  const { places, settings } = context
  const list = (holds: Watched['holds'], paths: string[]): Watched[] =>
    paths.map((place) => ({ path: place, holds, exists: statOrNull(place) !== null }))
  const roots = mainTranscriptFolders(context)
  return [
    ...list('transcripts', roots),
    ...list('handoffs', [places.handoffsDir]),
    ...list('project', [...worktreesByProject(context).keys()].sort()),
    ...list('handoff', settings.handoffFiles),
  ]
}

function skippedBy(context: Context): Warning[] {
  const because = (message: string, paths: string[]): Warning[] =>
    paths.map((skipped) => ({ path: skipped, message }))
  const settingsPath = context.settingsFile.read().path
  return [
    // The settings have a check of their own.
    ...currentWarnings(context).filter((warning) => warning.path !== settingsPath),
    ...because('Excluded in the settings.', context.settings.excludedProjects),
    ...because(
      'Not listed: it is no handoff, or only an earlier version of one.',
      filesThatAreNoHandoff(context.mirror),
    ),
  ]
}

export async function doctorReport(
  context: Context,
  { isThorough }: ParsedInput<'doctor.report'>,
): Promise<Output<'doctor.report'>> {
  if (isThorough) await checkArchive(context, 'all')
  const checks = await runChecks(context, currentStatus(context), isThorough)
  return { checks, watched: watchedBy(context), skipped: skippedBy(context) }
}
