import type { Stats } from 'node:fs'
import { folderIdentities, movedFolders, rememberedLocations } from '../archive/record-kinds'
import { moveRecords } from '../archive/records'
import { moveVersions } from '../archive/versions'
import type { Context } from '../context'
import { allFolders } from '../db/folders'
import { handoffFiles, removeHandoffFile } from '../db/handoff-files'
import { handoffActivity, listHandoffs, moveHandoffs, settleStates } from '../db/handoffs'
import { removeProjectRows } from '../db/repositories'
import { isForeign } from '../system/canonical-path'
import { statOrNull } from '../system/files'
import { isExcludedProject } from './exclusions'
import { locate } from './locate'

/**
 * A move within one disk keeps both of these. A copy, a clone or a new folder on a reused inode
 * does not. Null where the file system records no time of birth.
 */
const identityOf = ({ ino, birthtimeMs }: Stats): string | null =>
  birthtimeMs > 0 ? `${ino}:${birthtimeMs}` : null

/** Where Baton saw a project's folder go. Null once there is a folder in the old place again. */
export const movedTo = ({ archive }: Context, folder: string): string | null =>
  statOrNull(folder) ? null : movedFolders.get(archive, folder)

/** The places that a project has moved from, and that are empty still. */
export const formerFolders = (context: Context, project: string): string[] =>
  [...movedFolders.all(context.archive).keys()].filter(
    (folder) => movedTo(context, folder) === project,
  )

/**
 * Folds a project whose folder is gone into the one that is that very folder, moved. `asked` is a
 * folder that a command is about, which may be no project yet.
 */
export async function followMoves(context: Context, asked: string | null): Promise<void> {
  const { archive, mirror, settings } = context
  const known = folderIdentities.all(archive)
  const projects = new Set([
    ...[...allFolders(mirror), ...handoffActivity(mirror, 0)].map(({ project }) => project),
    ...settings.folders.map((folder) => locate(context, folder).project),
  ])
  const candidates = new Set(
    asked === null ? projects : [...projects, locate(context, asked).project],
  )
  const news = [...candidates].flatMap((project) => {
    const stats = isForeign(project) ? null : statOrNull(project)
    const identity = stats && identityOf(stats)
    if (identity === null || identity === known.get(project)) return []
    const [from] = [...known].find(([old, was]) => was === identity && !statOrNull(old)) ?? []
    const isProject = from !== undefined || projects.has(project)
    return isProject && !isExcludedProject(context, project) ? { project, identity, from } : []
  })
  if (news.length === 0) return

  for (const { from, project } of news)
    if (from !== undefined) await foldProject(context, from, project)
  // Last, so that a fold that was interrupted is made again.
  await archive.write(() => {
    for (const { from, project, identity } of news) {
      if (from !== undefined) folderIdentities.remove(archive, from)
      if (!isExcludedProject(context, project))
        folderIdentities.put(archive, project, identity, { project })
    }
  })
}

/** The old place stays as a worktree that is gone, since the transcripts name files under it. */
export async function foldProject(context: Context, from: string, to: string): Promise<void> {
  const { archive, mirror, settings } = context
  await archive.write(() => {
    rememberedLocations.put(archive, from, { project: to, worktree: from })
    for (const [folder, { project, worktree }] of rememberedLocations.all(archive)) {
      if (project === from) rememberedLocations.put(archive, folder, { project: to, worktree })
    }
    const earlier = [...movedFolders.all(archive)].filter(([, now]) => now === from)
    for (const folder of [from, ...earlier.map(([old]) => old)])
      movedFolders.put(archive, folder, to, { project: to })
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
