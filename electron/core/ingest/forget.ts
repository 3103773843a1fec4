import { copiedSessions, copiesOfSession, removeAllCopies, removeCopies } from '../archive/copies'
import { ranAt } from '../archive/forget-marks'
import { hasNoSession, promptPlaces, removePrompt } from '../archive/prompts'
import { forgetMarks, historyOffsets, snapshots } from '../archive/record-kinds'
import { removeRecordsOf } from '../archive/records'
import { removeVersionsOfProject, removeVersionsOfSession } from '../archive/versions'
import type { Context } from '../context'
import { filesOfSession, knownFiles, retireFiles } from '../db/files'
import { handoffFiles, removeHandoffFile } from '../db/handoff-files'
import { handoffsOfSession, listHandoffs, removeHandoffs, setWriter } from '../db/handoffs'
import { forgetImports, removeProjectRows } from '../db/repositories'
import { sessionById, type SessionRow, sessionsOfProject } from '../db/sessions'
import { removeTeamFolder, teamFolders } from '../db/team-files'
import { locate } from '../projects/locate'
import { formerFolders } from '../projects/moves'
import { memoise } from '../system/memoise'
import { oweScrub, scrub } from './scrub'

export interface Forgotten {
  sessions: number
  handoffs: number
}

/** The mark comes first. Every writer checks it under the write lock, so nothing slips back in. */
export async function forgetSession(context: Context, session: SessionRow): Promise<Forgotten> {
  const { archive, mirror } = context
  const { sessionId, cwd, startedMs, endedMs } = session
  const span = { cwd, startedMs, endedMs }
  await archive.write(() => {
    forgetMarks.put(archive, sessionId, span)
    oweScrub(context)
    removeFromArchive(context, sessionId)
    for (const prompt of promptPlaces(archive)) {
      const isIts =
        prompt.sessionId === sessionId || (hasNoSession(prompt.sessionId) && ranAt(span, prompt))
      if (isIts) removePrompt(archive, prompt.id)
    }
  })
  const handoffs = await mirror.write(() => removeFromMirror(context, sessionId))
  await scrub(context)
  return { sessions: 1, handoffs }
}

export async function forgetProject(context: Context, project: string): Promise<Forgotten> {
  const { archive, mirror } = context
  await context.settingsFile.update(({ excludedProjects, folders, pinnedProjects }) => ({
    // Its transcripts name the old places, and would return with any folder that appeared there.
    excludedProjects: [
      ...new Set([...excludedProjects, project, ...formerFolders(context, project)]),
    ],
    folders: folders.filter((folder) => locate(context, folder).project !== project),
    pinnedProjects: pinnedProjects.filter((pinned) => pinned !== project),
  }))
  const isInside = memoise((cwd: string) => locate(context, cwd).project === project)
  const sessions = sessionsOfProject(mirror, project)
  const handoffs = listHandoffs(mirror, project, false).length

  await archive.write(() => {
    const copied = copiedSessions(archive).filter(({ cwd }) => cwd !== null && isInside(cwd))
    for (const { sessionId } of [...sessions, ...copied]) removeFromArchive(context, sessionId)
    const ids = new Set([...sessions, ...copied].map(({ sessionId }) => sessionId))
    for (const { id, cwd, sessionId } of promptPlaces(archive)) {
      if (cwd === '' ? ids.has(sessionId) : isInside(cwd)) removePrompt(archive, id)
    }
    removeVersionsOfProject(archive, project)
    removeRecordsOf(archive, { project })
    oweScrub(context)
  })
  await mirror.write(() => {
    for (const { sessionId } of sessionsOfProject(mirror, project))
      removeFromMirror(context, sessionId)
    removeHandoffs(
      mirror,
      listHandoffs(mirror, project, true).map(({ id }) => id),
    )
    removeProjectRows(mirror, project)
  })
  await scrub(context)
  return { sessions: sessions.filter(({ source }) => source !== 'fragments').length, handoffs }
}

/** Ends a forgetting that was interrupted, or that an edit of the settings file asks for. */
export async function finishForgetting(context: Context): Promise<void> {
  const { mirror, archive, settings } = context
  for (const sessionId of forgetMarks.all(archive).keys()) {
    const session = sessionById(mirror, sessionId)
    if (session) await forgetSession(context, session)
  }
  for (const project of settings.excludedProjects) {
    const left =
      sessionsOfProject(mirror, project).length + listHandoffs(mirror, project, true).length
    if (left > 0) await forgetProject(context, project)
  }
}

/** What only a copy kept alive leaves the mirror too. */
export async function deleteCopies(context: Context): Promise<void> {
  const { archive, mirror } = context
  await archive.write(() => {
    removeAllCopies(archive)
    for (const id of snapshots.all(archive).keys()) snapshots.remove(archive, id)
    rereadHistories(context)
    oweScrub(context)
  })
  await mirror.write(() => {
    const deleted = knownFiles(mirror).filter(({ source }) => source !== 'transcript')
    retireFiles(
      mirror,
      deleted.map(({ id }) => id),
    )
    for (const { path } of handoffFiles(mirror)) removeHandoffFile(mirror, path)
    for (const { folder } of teamFolders(mirror)) removeTeamFolder(mirror, folder)
    removeHandoffs(
      mirror,
      listHandoffs(mirror, null, true).map(({ id }) => id),
    )
    forgetImports(mirror)
  })
  await scrub(context)
}

/** So that their prompts return if the project is let in again, or copies are made again. */
export function rereadHistories({ archive }: Context): void {
  for (const file of historyOffsets.all(archive).keys()) historyOffsets.remove(archive, file)
}

function removeFromArchive({ archive }: Context, sessionId: string): void {
  removeCopies(archive, copiesOfSession(archive, sessionId))
  removeVersionsOfSession(archive, sessionId)
  removeRecordsOf(archive, { sessionId })
}

/** Returns how many handoffs were known only from the session's transcript. */
function removeFromMirror({ mirror }: Context, sessionId: string): number {
  retireFiles(
    mirror,
    filesOfSession(mirror, sessionId).map(({ id }) => id),
  )
  const written = handoffsOfSession(mirror, sessionId)
  for (const { id } of written) setWriter(mirror, id, null)
  const quoted = written.filter(({ origin }) => origin === 'transcript').map(({ id }) => id)
  removeHandoffs(mirror, quoted)
  return quoted.length
}
