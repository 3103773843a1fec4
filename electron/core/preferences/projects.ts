import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { Context } from '../context'
import { forgetProject, rereadHistories } from '../ingest/forget'
import { worktreesByProject } from '../projects/activity'
import { refuseExcluded } from '../projects/exclusions'
import { absolutePath, existingFolder, projectAt } from '../projects/given-paths'
import { movedTo } from '../projects/moves'
import { sync } from '../sync/refresh'
import { statOrNull } from '../system/files'

const without = (list: string[], one: string): string[] => list.filter((other) => other !== one)

/** A file or a mistyped path must not become a project, nor fall to the repository above it. */
function knownProjectAt(context: Context, path: string): string {
  const folder = absolutePath(context, path)
  const { excludedProjects, pinnedProjects } = context.settings
  const known = [...worktreesByProject(context)].flatMap(([main, worktrees]) => [
    main,
    ...worktrees.map(({ worktree }) => worktree),
  ])
  const isKnown = [...known, ...excludedProjects, ...pinnedProjects].includes(folder)
  if (isKnown || statOrNull(folder)?.isDirectory()) return projectAt(context, folder)
  const message = `${folder} is not a folder, and not a project that Baton knows.`
  throw new BatonError('not-found', message, { path })
}

export async function addProject(
  context: Context,
  { path }: ParsedInput<'projects.add'>,
): Promise<Output<'projects.add'>> {
  const folder = existingFolder(context, path)
  const project = projectAt(context, folder)
  if (context.settings.excludedProjects.includes(project))
    await context.archive.write(() => rereadHistories(context))
  await context.settingsFile.update(({ folders, excludedProjects }) => ({
    folders: [...without(folders, folder), folder],
    excludedProjects: without(excludedProjects, project),
  }))
  await sync(context, { handoffs: { projects: [project], folders: [] } })
  context.changed('settings', 'projects', 'status')
  return { project }
}

export async function pinProject(
  context: Context,
  { path, isPinned }: ParsedInput<'projects.pin'>,
): Promise<void> {
  const project = knownProjectAt(context, path)
  if (isPinned) refuseExcluded(context, project)
  await context.settingsFile.update(({ pinnedProjects }) => ({
    pinnedProjects: [...without(pinnedProjects, project), ...(isPinned ? [project] : [])],
  }))
  context.changed('settings', 'projects')
}

export async function forgetProjectAt(
  context: Context,
  { path }: ParsedInput<'projects.forget'>,
): Promise<Output<'projects.forget'>> {
  const folder = absolutePath(context, path)
  const now = context.settings.excludedProjects.includes(folder) ? null : movedTo(context, folder)
  if (now !== null) {
    const message = `${folder} has moved to ${now}. Name that folder to forget the project, with all that was done there since.`
    throw new BatonError('refused', message, { path })
  }
  const project = knownProjectAt(context, path)
  return { ...(await forgetProject(context, project)), project }
}
