import type { Stats } from 'node:fs'
import { moveRecords, recordsOf } from '../archive/records'
import { moveVersions } from '../archive/versions'
import type { Context } from '../context'
import { allFolders } from '../db/folders'
import { handoffFiles, removeHandoffFile } from '../db/handoff-files'
import { handoffActivity, listHandoffs, moveHandoffs, settleStates } from '../db/handoffs'
import { removeProjectRows } from '../db/repositories'
import { statOrNull } from '../system/files'
import { isExcludedProject } from './exclusions'
import { isForeign, rememberedLocations } from './locate'

/** By project, what its folder was when last seen. */
const identities = recordsOf<string>('folder-identity')

/**
 * A move within one disk keeps both of these. A copy, a clone or a new folder on a reused inode
 * does not. Null where the file system records no time of birth.
 */
const identityOf = ({ ino, birthtimeMs }: Stats): string | null =>
  birthtimeMs > 0 ? `${ino}:${birthtimeMs}` : null

/** Folds a project whose folder is gone into the one that is that very folder, moved. */
export async function followMoves(context: Context): Promise<void> {
  const { archive, mirror } = context
  const known = identities.all(archive)
  const projects = [...allFolders(mirror), ...handoffActivity(mirror, 0)].map((row) => row.project)
  const news = [...new Set(projects)].flatMap((project) => {
    const stats = isForeign(project) ? null : statOrNull(project)
    const identity = stats && identityOf(stats)
    const isNew = identity !== null && identity !== known.get(project)
    return isNew && !isExcludedProject(context, project) ? { project, identity } : []
  })
  if (news.length === 0) return

  const moves = news.flatMap(({ project: to, identity }) =>
    [...known].flatMap(([from, was]) =>
      was === identity && !statOrNull(from) ? { from, to } : [],
    ),
  )
  for (const { from, to } of moves) await fold(context, from, to)
  // Last, so that a fold that was interrupted is made again.
  await archive.write(() => {
    for (const { from } of moves) identities.remove(archive, from)
    for (const { project, identity } of news) {
      if (!isExcludedProject(context, project))
        identities.put(archive, project, identity, { project })
    }
  })
}

/** The old place stays as a worktree that is gone, since the transcripts name files under it. */
async function fold(context: Context, from: string, to: string): Promise<void> {
  const { archive, mirror, settings } = context
  await archive.write(() => {
    rememberedLocations.put(archive, from, { project: to, worktree: from })
    for (const [folder, { project, worktree }] of rememberedLocations.all(archive)) {
      if (project === from) rememberedLocations.put(archive, folder, { project: to, worktree })
    }
    moveVersions(archive, from, { project: to, worktree: null })
    moveRecords(archive, from, to)
  })
  await mirror.write(() => {
    moveHandoffs(mirror, from, { project: to, worktree: null })
    for (const file of handoffFiles(mirror)) {
      if (file.project === from) removeHandoffFile(mirror, file.path)
    }
    removeProjectRows(mirror, from)
    // Those that went missing earlier could not yet be told from deleted ones.
    for (const { path } of listHandoffs(mirror, to, false)) settleStates(mirror, path)
  })
  if (settings.pinnedProjects.includes(from) && context.settingsFile.read().problem === null) {
    await context.settingsFile.update(({ pinnedProjects }) => ({
      pinnedProjects: [...new Set(pinnedProjects.map((pinned) => (pinned === from ? to : pinned)))],
    }))
  }
  context.changed('sessions', 'handoffs', 'projects', 'commits', 'settings')
}
