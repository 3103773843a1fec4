import path from 'node:path'
import type { Context } from '../../context'
import { foldersInUse } from '../../db/folders'
import { handoffActivity } from '../../db/handoffs'
import { isExcludedProject } from '../../projects/exclusions'
import { locate, type Location } from '../../projects/locate'
import { linkedWorktrees } from '../../projects/repository'
import { isForeign, realPathOrNull } from '../../system/canonical-path'
import { relativeInside } from '../../system/files'
import type { SearchRoot } from './find-in-folder'
import { indexedFolders } from './find-in-home'

/** `folders` are looked in even if nothing else names them, as when a command is run there. */
export type ProjectScope = 'all' | { projects: readonly string[]; folders: readonly string[] }

export const isInScope = (scope: ProjectScope, project: string | null): boolean =>
  scope === 'all' || project === null || scope.projects.includes(project)

export type Root = Omit<SearchRoot, 'tracked'>

/** By project: its worktrees, and the subfolders in which sessions started. */
export async function searchRoots(
  context: Context,
  scope: ProjectScope,
  withKnownHandoffs: boolean,
): Promise<Map<string, Root[]>> {
  const { mirror, settings } = context
  const roots = new Map<string, Map<string, Root>>()

  function add(given: string, { project, worktree }: Location, isAdded = false): void {
    if (isForeign(given) || !isInScope(scope, project) || isExcludedProject(context, project))
      return
    const folders = roots.get(project) ?? new Map<string, Root>()
    if (!roots.has(project)) {
      roots.set(project, folders)
      for (const folder of [project, ...linkedWorktrees(project)]) {
        folders.set(folder, { folder, project, worktree: folder, isAdded: false })
      }
    }
    const folder =
      realPathOrNull(given) ?? path.join(worktree, relativeInside(worktree, given) ?? '')
    if (isAdded || !folders.has(folder)) folders.set(folder, { folder, project, worktree, isAdded })
  }

  for (const { cwd, ...location } of foldersInUse(mirror)) add(cwd, location)
  for (const { project } of withKnownHandoffs ? handoffActivity(mirror, 0) : [])
    add(project, { project, worktree: project })
  const named = [...(await indexedFolders(context)), ...settings.pinnedProjects]
  for (const folder of [...named, ...(scope === 'all' ? [] : scope.folders)])
    add(folder, locate(context, folder))
  for (const folder of settings.folders) add(folder, locate(context, folder), true)
  return new Map([...roots].map(([project, folders]) => [project, [...folders.values()]]))
}
