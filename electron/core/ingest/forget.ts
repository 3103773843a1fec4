import memoize from 'memoize'
import { removeAllCopies } from '../archive/copies'
import { purgeArchive } from '../archive/purge'
import {
  forgetMarks,
  historyOffsets,
  owedWork,
  type SessionSpan,
  snapshots,
} from '../archive/record-kinds'
import { keepWriter } from '../archive/versions'
import type { Context } from '../context'
import { filesOfSession, knownFiles, retireFiles } from '../db/files'
import { handoffFiles, removeHandoffFile } from '../db/handoff-files'
import {
  type HandoffRow,
  handoffsOfSession,
  listHandoffs,
  removeHandoffs,
  setWriter,
} from '../db/handoffs'
import { forgetImports, removeProjectRows } from '../db/repositories'
import { sessionById, sessionsOfProject } from '../db/sessions'
import { removeTeamFolder, teamFolders } from '../db/team-files'
import { isExcludedFolder } from '../projects/exclusions'
import { formerFolders } from '../projects/moves'
import { transcriptRoots } from '../sources/roots'
import { isDeletedOrEmpty } from '../sources/stand-ins'
import { oweScrub, scrub } from './scrub'

export interface Forgotten {
  sessions: number
  handoffs: number
}

/** Baton would only read it again. */
const isOnDisk = ({ state }: HandoffRow): boolean => state === 'current'

/** The mark comes first. Every writer checks it under the write lock, so nothing slips back in. */
export async function forgetSession(
  context: Context,
  session: SessionSpan & { sessionId: string },
): Promise<Forgotten & { remainingHandoffs: string[] }> {
  const { archive, mirror } = context
  const { sessionId, cwd, startedMs, endedMs } = session
  const written = handoffsOfSession(mirror, sessionId)
  const onDisk = written.filter(isOnDisk)
  await archive.write(() => {
    for (const { id } of onDisk) keepWriter(archive, id, null)
    forgetMarks.put(archive, sessionId, { cwd, startedMs, endedMs })
    owedWork.put(archive, 'purge', true)
  })
  await purgeForgotten(context, true)
  return {
    sessions: 1,
    handoffs: written.length - onDisk.length,
    remainingHandoffs: onDisk.map(({ path }) => path),
  }
}

/** An added folder stays in the settings, so that the project returns when its exclusion is removed. */
export async function forgetProject(context: Context, project: string): Promise<Forgotten> {
  const { mirror } = context
  const sessions = sessionsOfProject(mirror, project).filter(({ source }) => source !== 'fragments')
  const handoffs = listHandoffs(mirror, project, false).length
  await context.settingsFile.update(({ excludedProjects, pinnedProjects }) => ({
    // Its transcripts name the old places, and would return with any folder that appeared there.
    excludedProjects: [
      ...new Set([...excludedProjects, project, ...formerFolders(context, project)]),
    ],
    pinnedProjects: pinnedProjects.filter((pinned) => pinned !== project),
  }))
  await purgeForgotten(context, true)
  return { sessions: sessions.length, handoffs }
}

/** Ends what was interrupted, or is owed after a restore, an import or an edit of the settings file. */
export async function finishOwedWork(context: Context): Promise<void> {
  const { archive } = context
  await context.settingsFile.keep()
  const owed = owedWork.all(archive)
  if (owed.has('delete-copies')) await deleteCopies(context)
  if (owed.has('adopt')) {
    await adoptLostCopies(context)
    await archive.write(() => owedWork.remove(archive, 'adopt'))
  }
  if (owed.has('purge') || isForgottenShown(context)) await purgeForgotten(context, false)
}

export async function adoptLostCopies(context: Context): Promise<void> {
  const { adoptCopies } = await import('../archive/adopt')
  const roots = transcriptRoots(context).map(({ root }) => root)
  await adoptCopies(context.archive, roots, context.clock())
}

function isForgottenShown({ mirror, archive, settings }: Context): boolean {
  const isShown = (project: string): boolean =>
    sessionsOfProject(mirror, project).length + listHandoffs(mirror, project, true).length > 0
  return (
    [...forgetMarks.all(archive).keys()].some((sessionId) => sessionById(mirror, sessionId)) ||
    settings.excludedProjects.some(isShown)
  )
}

/** Makes archive and mirror obey every mark and exclusion. It can be run again from any point. */
async function purgeForgotten(context: Context, isAsked: boolean): Promise<void> {
  const { archive, mirror } = context
  const { excludedProjects } = context.settings
  const marked = [...forgetMarks.all(archive).keys()]
  const excludedSessions = (): string[] =>
    excludedProjects.flatMap((project) =>
      sessionsOfProject(mirror, project).map(({ sessionId }) => sessionId),
    )
  // A copy that the database does not list would keep its text.
  if (marked.length + excludedProjects.length > 0) await adoptLostCopies(context)
  const isScrubbed = await archive.write(() => {
    const isExcluded = memoize((folder: string) => isExcludedFolder(context, folder))
    const hasRemoved = purgeArchive(archive, { isExcluded, sessionIds: excludedSessions() })
    const needsScrub = isAsked || hasRemoved || isForgottenShown(context)
    if (needsScrub) oweScrub(context)
    owedWork.remove(archive, 'purge')
    return needsScrub
  })
  if (!isScrubbed) return
  await mirror.write(() => {
    for (const sessionId of [...marked, ...excludedSessions()]) removeFromMirror(context, sessionId)
    for (const project of excludedProjects) {
      removeHandoffs(mirror, listHandoffs(mirror, project, true))
      removeProjectRows(mirror, project)
    }
  })
  await scrub(context)
}

/** What only a copy kept alive leaves the mirror too. */
export async function deleteCopies(context: Context): Promise<void> {
  const { archive, mirror } = context
  await archive.write(() => owedWork.put(archive, 'delete-copies', true))
  await archive.write(() => {
    removeAllCopies(archive)
    for (const id of snapshots.all(archive).keys()) snapshots.remove(archive, id)
    rereadHistories(context)
    oweScrub(context)
  })
  await mirror.write(() => {
    const deleted = knownFiles(mirror).filter(
      ({ source, path }) => source !== 'transcript' || isDeletedOrEmpty(path),
    )
    retireFiles(mirror, deleted)
    for (const { path } of handoffFiles(mirror)) removeHandoffFile(mirror, path)
    for (const { folder } of teamFolders(mirror)) removeTeamFolder(mirror, folder)
    removeHandoffs(mirror, listHandoffs(mirror, null, true))
    forgetImports(mirror)
  })
  await archive.write(() => owedWork.remove(archive, 'delete-copies'))
  await scrub(context)
}

/** So that their prompts return if the project is let in again, or copies are made again. */
export function rereadHistories({ archive }: Context): void {
  for (const file of historyOffsets.all(archive).keys()) historyOffsets.remove(archive, file)
}

function removeFromMirror({ mirror }: Context, sessionId: string): void {
  retireFiles(mirror, filesOfSession(mirror, sessionId))
  const written = handoffsOfSession(mirror, sessionId)
  for (const { id } of written) setWriter(mirror, id, null)
  removeHandoffs(
    mirror,
    written.filter((row) => !isOnDisk(row)),
  )
}
