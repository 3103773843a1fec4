import path from 'node:path'
import type { TeamCard } from '../../../../shared/models/team'
import { nameKey } from '../../dialects/team/address'
import { type Operation, operationIn } from '../../git/layout'
import { type Git, openGitWriter } from '../../git/open'
import { readOriginAddress } from '../../git/remote'
import { type GitStatus, readStatus } from '../../git/status'
import { worktreesByProject } from '../../projects/activity'
import { inRepository, type Location } from '../../projects/locate'
import { gitFoldersOf } from '../../projects/repository'
import { realPathOrNull } from '../../system/canonical-path'
import { readSmallFile } from '../../system/files'
import type { Machine } from '../../system/programs'
import { STATE_FILE } from './config'
import type { Workspace } from './team'

/** The name that teammates know a repository by: its remote's, since folders differ between machines. */
export function repositoryName(project: string): string {
  const config = readSmallFile(path.join(gitFoldersOf(project)?.common ?? project, 'config')) ?? ''
  const origin = config.split(/^\[/m).find((section) => section.startsWith('remote "origin"]'))
  const url = /^[ \t]*url ?= ?(.+)/m.exec(origin ?? '')?.[1]
  return (url && nameInUrl(url)) || path.basename(project)
}

/** Where `origin` leads. Null if there is none, or the folder is no repository of its own. */
export async function findOrigin(
  folder: string,
  machine: Machine,
  use: 'fetch' | 'push',
): Promise<string | null> {
  return gitFoldersOf(folder) && readOriginAddress(openGitWriter(folder, machine), use)
}

export function nameInUrl(url: string): string {
  const parts = url.split(/[\\/:"]/).map((part) => part.trim().replace(/\.git$/, ''))
  return parts.findLast(Boolean) ?? ''
}

/** The repository that a folder lies in. The memory repository does not count. */
export function repositoryAt(team: Workspace, folder: string | null | undefined): Location | null {
  const real = folder ? realPathOrNull(folder) : null
  const location = real === null ? null : inRepository(team.context, real)
  return location?.project === realPathOrNull(team.memory) ? null : location
}

/**
 * Finds repositories by name: the core and its siblings, or with only a remote, Baton's projects.
 * `preferred` is a folder that the user is in, whose worktree stands for its repository.
 */
export function repositoryFinder(
  team: Workspace,
  preferred?: string | null,
): (name: string) => string | null {
  const here = repositoryAt(team, preferred)
  const memory = realPathOrNull(team.memory)
  const find = team.isOwnClone ? amongProjects(team, here) : (name: string) => beside(team, name)
  return (name) => {
    const folder = find(name)
    if (folder === null || folder === memory || gitFoldersOf(folder) === null) return null
    return folder === here?.project ? here.worktree : folder
  }
}

function beside({ root, config }: Workspace, name: string): string | null {
  if (name === config.core.name) return root
  const isPlainName = !/[\\/]|^\.\.?$/.test(name)
  return isPlainName ? realPathOrNull(path.join(root, '..', name)) : null
}

function amongProjects(
  { context }: Workspace,
  here: Location | null,
): (name: string) => string | null {
  const latestFirst = [...worktreesByProject(context)]
    .sort(([, a], [, b]) => (b[0]?.activeMs ?? 0) - (a[0]?.activeMs ?? 0))
    .map(([project]) => project)
  const projects = [...(here ? [here.project] : []), ...latestFirst].filter(gitFoldersOf)
  const names = projects.map((project) => nameKey(repositoryName(project)))
  return (name) =>
    projects[names.indexOf(nameKey(name))] ??
    projects.find((project) => path.basename(project) === name) ??
    null
}

type NamedRepos = Pick<TeamCard, 'repos' | 'commits'>

/** The repository that a handoff says it is about: its first commit's, its project's row, or the first row. */
export function mainRepoName(
  { repos, commits }: NamedRepos,
  project: string | null,
): string | null {
  const own = repos.find(({ repo }) => nameKey(repo) === nameKey(project ?? ''))
  return (commits[0] ?? own ?? repos[0])?.repo ?? null
}

/** Finds the worktree that a handoff is about. One that names no repository is about the core. */
export function repositoryFor(
  team: Workspace,
  preferred?: string | null,
): (named: NamedRepos, project: string | null) => string | null {
  const find = repositoryFinder(team, preferred)
  return (named, project) => {
    const name = mainRepoName(named, project)
    if (name !== null) return find(name)
    const own = project === null ? null : find(project)
    return own ?? (team.isOwnClone ? null : find(team.config.core.name))
  }
}

/** What lives in a core's folder without being work on it. Most workspaces ignore these. */
export function isPrivateInCore(relativePath: string): boolean {
  const isKeyFile = /(?:^|\/)\.env(?:\.(?!example$|sample$|template$)[^/]+)?$/.test(relativePath)
  return isKeyFile || relativePath === STATE_FILE || /^memory(?:\/|$)/.test(relativePath)
}

/** What git was stopped in the middle of. */
export function operationAt(worktree: string): Operation | null {
  const folders = gitFoldersOf(worktree)
  return folders && operationIn(folders.own)
}

/** The status of a repository. In the core, its memory and keys are left out. */
export async function readWorkStatus(git: Git, isCore: boolean): Promise<GitStatus> {
  const status = await readStatus(git)
  return { ...status, files: status.files.filter(({ path }) => !isCore || !isPrivateInCore(path)) }
}
