import { messageOf } from '../../../../shared/errors'
import { baseName } from '../../../../shared/format/path'
import type { RepoCommit, RepoState } from '../../../../shared/models/team'
import { defaultBranch } from '../../git/branches'
import { GitError, openGit } from '../../git/open'
import { hasUnpushedCommits } from '../../git/reachability'
import {
  readWorkStatus,
  repositoryAt,
  repositoryFinder,
  repositoryName,
} from '../workspace/repositories'
import type { Team } from '../workspace/team'

export interface Repositories {
  rows: RepoState[]
  /** Of each repository that has a commit, the one that the handoff is about first. */
  commits: RepoCommit[]
  /** The repository that the handoff is sent from, unless that is the core. */
  project: string | null
  /** What the recipient will not get. */
  notes: string[]
}

interface Candidate {
  name: string
  folder: string | null
  /** Null leaves it to the repository to say. */
  base: string | null
}

/** The core and its managed repositories, or with only a remote, the one that `folder` lies in. */
export async function readRepositories(team: Team, folder: string | null): Promise<Repositories> {
  const here = repositoryAt(team, folder)
  const project =
    here === null || here.project === team.root
      ? null
      : (team.isOwnClone ? repositoryName : baseName)(here.project)
  const find = repositoryFinder(team, folder)
  const { core, repos } = team.config
  const managed = team.isOwnClone ? [] : [core, ...repos]
  const candidates: Candidate[] = managed.map((repo) => ({ ...repo, folder: find(repo.name) }))
  if (here && project && !managed.some(({ name }) => name === project)) {
    candidates.push({ name: project, folder: here.worktree, base: null })
  }
  const found = await Promise.all(candidates.map((candidate) => describe(team, candidate)))
  // In a workspace, Repo State is for the core and its managed repositories alone.
  const rows = (team.isOwnClone ? found : found.slice(0, managed.length)).flatMap(
    ({ row }) => row ?? [],
  )
  const commits = found.flatMap(({ commit }) => commit ?? [])
  const about = project ?? rows[0]?.repo ?? core.name
  const own = commits.filter(({ repo }) => repo === about)
  return {
    project,
    rows,
    commits: own.length === 0 ? [] : [...own, ...commits.filter(({ repo }) => repo !== about)],
    notes: found.flatMap(({ note }) => note ?? []),
  }
}

async function describe(
  team: Team,
  { name, folder, base: given }: Candidate,
): Promise<{ row?: RepoState | null; commit?: RepoCommit | null; note?: string | null }> {
  if (folder === null) return {}
  const git = openGit(folder, { environment: team.machine.env })
  try {
    const { branch, head, files } = await readWorkStatus(
      git,
      !team.isOwnClone && name === team.config.core.name,
    )
    const hasUncommitted = files.length > 0
    const base = branch && (given ?? (await defaultBranch(git)) ?? branch)
    const left = [
      hasUncommitted && 'uncommitted changes',
      head !== null && (await hasUnpushedCommits(git)) && 'unpushed commits',
    ].filter(Boolean)
    const hasRow = branch !== null && base !== null && (branch !== base || hasUncommitted)
    return {
      row: hasRow ? { repo: name, branch, pr: null, base } : null,
      commit: head === null ? null : { repo: name, branch, commit: head, hasUncommitted },
      note: left.length === 0 ? null : `${name} has ${left.join(' and ')}.`,
    }
  } catch (error) {
    if (error instanceof GitError) return { note: `${name} is left out: ${messageOf(error)}` }
    throw error
  }
}
