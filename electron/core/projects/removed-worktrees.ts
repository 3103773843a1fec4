// A worktree that was removed before Baton first saw it has no `.git` left to say whose it was.
import path from 'node:path'
import { rememberedLocations } from '../archive/record-kinds'
import type { Context } from '../context'
import { allFolders } from '../db/folders'
import { branchesRecordedAt } from '../db/sessions'
import { isForeign } from '../system/canonical-path'
import { statOrNull } from '../system/files'
import { hasBranch, isRepository, linkedWorktrees } from './repository'

/** Where tools keep the worktrees of all repositories: `worktrees/REPO/NAME` or `worktrees/NAME/REPO`. */
const IN_SHARED_FOLDER = /[\\/]\.?(?:worktrees|workspaces)[\\/]([^\\/]+)[\\/]([^\\/]+)$/
/** Nearly every repository has one of these, so they say nothing. */
const COMMON_BRANCHES = ['main', 'master', 'develop', 'trunk']

/** Gives each project whose folder is gone to the one known repository whose worktree it was. */
export async function adoptRemovedWorktrees(context: Context): Promise<void> {
  const { archive, mirror } = context
  const folders = allFolders(mirror)
  const gone = folders.filter(
    ({ cwd, project }) => cwd === project && !isForeign(cwd) && statOrNull(cwd) === null,
  )
  if (gone.length === 0) return
  const repositories = [...new Set(folders.map(({ project }) => project))].filter(isRepository)
  const unpruned = new Map(
    repositories.flatMap((project) => linkedWorktrees(project).map((one) => [one, project])),
  )
  const adopted = gone.flatMap(({ cwd }) => {
    const [owner, rival] = repositories.filter((one) => seemsWorktree(context, cwd, one))
    const project = unpruned.get(cwd) ?? (rival === undefined ? owner : undefined)
    if (project === undefined || rememberedLocations.get(archive, cwd)) return []
    return { project, worktree: cwd }
  })
  if (adopted.length === 0) return
  await archive.write(() => {
    for (const location of adopted) rememberedLocations.put(archive, location.worktree, location)
  })
}

/** It is named after the repository, and lies where worktrees do or was on one of its branches. */
function seemsWorktree({ mirror }: Context, folder: string, repository: string): boolean {
  const name = path.basename(repository)
  if (IN_SHARED_FOLDER.exec(folder)?.slice(1).includes(name)) return true
  const isNamesake = [folder, path.dirname(folder)].some((one) => {
    const own = path.basename(one)
    return own.startsWith(name) && /^(?:[-_.]|$)/.test(own.slice(name.length))
  })
  return (
    isNamesake &&
    branchesRecordedAt(mirror, folder).some(
      (branch) => !COMMON_BRANCHES.includes(branch) && hasBranch(repository, branch),
    )
  )
}
