import { isBranchName, listBranches } from '../../git/branches'
import { resolveCommit } from '../../git/objects'
import { GitError, type GitWriter, openGitWriter, unlessGitFails } from '../../git/open'
import { headContains } from '../../git/reachability'
import { fetchBranch, remoteRef } from '../../git/remote'
import type { Team } from '../workspace/team'
import type { Target } from './plan'

export interface MissingWork {
  /** Null if the repository has all that the sender had. */
  missing: string | null
  /** HEAD is not where the handoff's statements could be judged. */
  lacksCommits: boolean
}

/** Says what a repository lacks after its checkout. It fetches for that, and changes no branch. */
export async function findMissingWork(
  team: Team,
  target: Target,
  sender: string,
): Promise<MissingWork> {
  const { checkout, stood } = target
  const git = openGitWriter(checkout.folder, team.machine, team.context.signal)
  const commits = await describeMissingCommits(git, target, sender).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error
    return `Baton cannot tell whether ${checkout.repo} has the work: ${error.message}`
  })
  const uncommitted =
    stood?.hasUncommitted &&
    `${sender} had uncommitted changes in ${checkout.repo}, which a handoff does not carry.`
  return {
    missing: [commits, uncommitted].filter(Boolean).join(' ') || null,
    // Squashing a pull request keeps its work, and loses its commits.
    lacksCommits: commits !== null && !(checkout.state === 'on-base' && checkout.pr !== null),
  }
}

async function describeMissingCommits(
  git: GitWriter,
  { checkout: { repo, branch, state, pr }, stood }: Target,
  sender: string,
): Promise<string | null> {
  if (stood ? await headContains(git, stood.commit) : state !== 'on-branch') return null
  const isFetched =
    (await isBranchName(git, branch)) &&
    (await unlessGitFails(fetchBranch(git, branch).then(() => true)))
  if (stood === null) {
    const tip = await resolveCommit(git, remoteRef(branch))
    if (tip === null || (await headContains(git, tip))) return null
    return `The handoff records no commit, and ${repo} lacks the latest of origin/${branch}.`
  }
  const lacks = `${repo} lacks ${stood.commit.slice(0, 7)}, the commit that ${sender} was at.`
  const isKnown = (await resolveCommit(git, stood.commit)) !== null
  const holder = isKnown
    ? (await listBranches(git, stood.commit)).findLast(({ isRemote }) => isRemote)
    : undefined
  if (holder) return `${lacks} It is on ${holder.name}.`
  if (!isFetched) return `${lacks} It could not be fetched from origin.`
  if (state === 'on-base' && pr !== null) return `${lacks} PR #${pr} may have been squashed.`
  return `${lacks} It is not on origin/${branch}: it was never pushed, or has been rewritten.`
}
