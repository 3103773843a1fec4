import { messageOf } from '../../../../shared/errors'
import type { RepoState } from '../../../../shared/models/team'
import { defaultBranch } from '../../git/branches'
import { GitError, openGit } from '../../git/open'
import { hasUnpushedCommits } from '../../git/reachability'
import { nameOf } from '../../projects/locate'
import {
  readWorkStatus,
  repositoryAt,
  repositoryFinder,
  repositoryName,
} from '../workspace/repositories'
import type { Team } from '../workspace/team'

export interface Repositories {
  rows: RepoState[]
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
      : (team.isOwnClone ? repositoryName : nameOf)(here.project)
  const find = repositoryFinder(team, folder)
  const { core, repos } = team.config
  const managed = team.isOwnClone ? [] : [core, ...repos]
  const candidates: Candidate[] = managed.map((repo) => ({ ...repo, folder: find(repo.name) }))
  if (team.isOwnClone && here && project) {
    candidates.push({ name: project, folder: here.worktree, base: null })
  }
  const found = await Promise.all(candidates.map((candidate) => describe(team, candidate)))
  return {
    project,
    rows: found.flatMap(({ row }) => row ?? []),
    notes: found.flatMap(({ note }) => note ?? []),
  }
}

async function describe(
  team: Team,
  { name, folder, base: given }: Candidate,
): Promise<{ row?: RepoState; note?: string }> {
  if (folder === null) return {}
  const git = openGit(folder, { environment: team.machine.env })
  try {
    const { branch, head, files } = await readWorkStatus(
      git,
      !team.isOwnClone && name === team.config.core.name,
    )
    if (branch === null) return {}
    const base = given ?? (await defaultBranch(git)) ?? branch
    if (branch === base && files.length === 0) return {}
    const left = [
      files.length > 0 && 'uncommitted changes',
      head !== null && (await hasUnpushedCommits(git)) && 'unpushed commits',
    ].filter(Boolean)
    const row = { repo: name, branch, pr: null, base }
    return left.length === 0 ? { row } : { row, note: `${name} has ${left.join(' and ')}.` }
  } catch (error) {
    if (error instanceof GitError) return { note: `${name} is left out: ${messageOf(error)}` }
    throw error
  }
}
