// A project that was imported from another computer joins the clone of its repository on this one.
import { baseName } from '../../../shared/format/path'
import { awaitedClones, repositoryIdentities } from '../archive/record-kinds'
import type { Stored } from '../archive/records'
import type { Context } from '../context'
import { worktreesByProject } from './activity'
import { isExcludedProject } from './exclusions'
import { locate } from './locate'
import { foldProject } from './moves'
import { isRepository } from './repository'

type Identity = Stored<typeof repositoryIdentities>

/** Asks git, and keeps the answers. A project of which git says nothing is left out. */
export async function identifyRepositories(
  context: Context,
  projects: string[],
): Promise<Map<string, Identity>> {
  const { archive, signal } = context
  const identities = new Map<string, Identity>()
  for (const project of projects.filter(isRepository)) {
    const { GitError, openGit } = await import('../git/open')
    const { readRepositoryIdentity } = await import('../git/identity')
    try {
      const identity = await readRepositoryIdentity(openGit(project, { signal }))
      if (identity.rootCommit === null) continue
      identities.set(project, identity)
      const isKept =
        JSON.stringify(repositoryIdentities.get(archive, project)) === JSON.stringify(identity)
      if (!isKept && !isExcludedProject(context, project))
        await archive.write(() => repositoryIdentities.put(archive, project, identity, { project }))
    } catch (error) {
      if (!(error instanceof GitError)) throw error
      context.log.error(`Cannot identify the repository ${project}`, error)
    }
  }
  return identities
}

/** `folders` are looked at besides the projects that Baton lists. */
export async function joinClones(context: Context, folders: readonly string[]): Promise<void> {
  const { archive } = context
  const awaited = awaitedClones.all(archive)
  if (awaited.size === 0) return
  const given = folders.map((folder) => locate(context, folder).project)
  const projects = [...new Set([...worktreesByProject(context).keys(), ...given])].filter(
    isRepository,
  )
  const known = repositoryIdentities.all(archive)
  const fresh = await identifyRepositories(
    context,
    projects.filter((project) => !known.has(project)),
  )
  const clones = [...known, ...fresh].filter(([project]) => projects.includes(project))

  for (const [project, identity] of awaited) {
    const clone = isRepository(project) ? project : findClone(project, identity, clones)
    if (clone === undefined) continue
    if (clone !== project) await foldProject(context, project, clone)
    await archive.write(() => awaitedClones.remove(archive, project))
  }
}

/** Forks and children of a template share their first commit, so remotes that differ need the name to agree. */
function findClone(
  project: string,
  wanted: Identity,
  clones: [string, Identity][],
): string | undefined {
  const isNamesake = ([clone]: [string, Identity]): boolean => baseName(clone) === baseName(project)
  const byRemote = clones.filter(([, { remote }]) => remote !== null && remote === wanted.remote)
  if (byRemote.length > 0) return (byRemote.find(isNamesake) ?? byRemote[0])?.[0]
  const related = clones.filter(([, { rootCommit }]) => rootCommit === wanted.rootCommit)
  const [only, other] = related.filter(
    ([, { remote }]) => remote === null || wanted.remote === null,
  )
  return (related.find(isNamesake) ?? (other ? undefined : only))?.[0]
}
