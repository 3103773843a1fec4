// A folder, pattern or file that leaves the settings takes its handoffs out of sight, until it returns.
import path from 'node:path'
import { removedPlaces, withdrawnHandoffs } from '../../archive/record-kinds'
import { placesOfVersions } from '../../archive/versions'
import type { Context } from '../../context'
import { handoffWrites, removeHandoffFile } from '../../db/handoff-files'
import { listHandoffs, removeHandoffs, teamHandoffIds, versionsOf } from '../../db/handoffs'
import { removeProjectRows } from '../../db/repositories'
import { locate } from '../../projects/locate'
import { relativeInside, statOrNull } from '../../system/files'
import type { FoundFile } from './found'
import { handoffNames } from './names'

/** What Baton finds by today's settings, leaving aside what it found earlier. */
export interface Sought {
  files: ReadonlySet<string>
  projects: ReadonlySet<string>
}

export async function withdrawHandoffs(context: Context, sought: Sought): Promise<void> {
  const { archive, mirror, settings } = context
  const removed = removedPlaces.get(archive, 'latest')
  if (!removed) return
  const [names, removedNames] = await Promise.all([
    handoffNames(settings.handoffPatterns),
    handoffNames(removed.handoffPatterns),
  ])
  const leftProjects = removed.folders
    .map((folder) => locate(context, folder).project)
    .filter((project) => !sought.projects.has(project))
  const written = new Set(handoffWrites(mirror).map((write) => write.path))
  const nameInProject = ({ path: file, worktree }: FoundFile): string =>
    (worktree === null ? null : relativeInside(worktree, file)) ?? path.basename(file)

  const wasRemoved = (file: FoundFile): boolean =>
    removed.handoffFiles.includes(file.path) ||
    leftProjects.includes(file.project ?? '') ||
    removed.folders.some((folder) => relativeInside(folder, file.path) !== null) ||
    removedNames.isChosen(nameInProject(file))
  // A deleted file is not found, so it is judged by its name.
  const isSought = (file: FoundFile): boolean =>
    sought.files.has(file.path) ||
    written.has(file.path) ||
    (!statOrNull(file.path) &&
      sought.projects.has(file.project ?? '') &&
      names.isHandoff(nameInProject(file)))

  const ofTeams = new Set(teamHandoffIds(mirror))
  const shown = listHandoffs(mirror, null, true).filter(
    ({ id, origin }) => origin !== 'import' && !ofTeams.has(id),
  )
  const files = [...placesOfVersions(archive), ...shown]
  const leaving = files.filter((file) => wasRemoved(file) && !isSought(file))
  await archive.write(() => {
    for (const file of files.filter(isSought)) withdrawnHandoffs.remove(archive, file.path)
    for (const { path: file, project } of leaving)
      withdrawnHandoffs.put(archive, file, true, { project })
  })
  await mirror.write(() => {
    for (const { path: file } of leaving) {
      removeHandoffFile(mirror, file)
      removeHandoffs(mirror, versionsOf(mirror, file))
    }
    for (const project of leftProjects) removeProjectRows(mirror, project)
  })
  await archive.write(() => removedPlaces.remove(archive, 'latest'))
  context.changed('handoffs', 'commits', 'projects', 'status')
}
