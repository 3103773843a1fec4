import { formatCount } from '../../../../shared/format/amount'
import type { RepoCommit, TeamCard } from '../../../../shared/models/team'
import type { Checkout } from '../../../../shared/models/team-inbox'
import { currentBranch, defaultBranch, isBranchName } from '../../git/branches'
import { openGit } from '../../git/open'
import { headContains } from '../../git/reachability'
import type { GitStatus } from '../../git/status'
import { locate } from '../../projects/locate'
import { troubleOf } from '../trouble'
import {
  operationAt,
  readWorkStatus,
  repositoryFinder,
  repositoryFor,
} from '../workspace/repositories'
import type { Team } from '../workspace/team'

/** A repository in which a pick-up has something to do or to say. */
export interface Target {
  checkout: Checkout
  /** Null if the handoff records no commit. */
  stood: RepoCommit | null
  /** The user's branch stays, whatever it lacks. */
  fetchesOnly: boolean
}

type Planned = Outlook & Partial<Pick<Checkout, 'branch' | 'base'> & Pick<Target, 'fetchesOnly'>>

/** What a pick-up would do to each repository that is on this machine. It changes nothing. */
export async function planPickUp(
  team: Team,
  card: TeamCard,
  preferred: string | undefined,
): Promise<Target[]> {
  const find = repositoryFinder(team, preferred)
  const main = repositoryFor(team, preferred)(card, card.project)
  const names = [...card.repos, ...card.commits].map(({ repo }) => repo)
  // A handoff that names no repository was written on the base of its own.
  if (names.length === 0 && main) {
    names.push(card.project && find(card.project) ? card.project : team.config.core.name)
  }
  const seen = new Set<string>()
  const plan: Target[] = []
  for (const repo of names) {
    const folder = find(repo)
    if (folder === null || seen.has(folder)) continue
    seen.add(folder)
    const stood = card.commits.find((one) => one.repo === repo) ?? null
    const listed = card.repos.find((one) => one.repo === repo)
    const row = listed ?? { repo, branch: stood?.branch ?? '', pr: null, base: '' }
    const place = { ...row, folder, missing: null }
    const outlook: Planned | null = await (
      listed
        ? outlookFor(team, listed.branch, folder)
        : outlookOnBase(team, place, stood, folder === main && card.project !== null)
    ).catch(async (error: unknown) =>
      untouched((await troubleOf(team, 'left as it is', error)).message),
    )
    if (outlook === null) continue
    const { fetchesOnly = false, ...shown } = outlook
    plan.push({ checkout: { ...place, ...shown }, stood, fetchesOnly })
  }
  return plan
}

/**
 * For a repository with no row in Repo State. Its branch is checked out only if it is the handoff's
 * project, or is there already. Null if it needs nothing.
 */
async function outlookOnBase(
  team: Team,
  { repo, folder }: Pick<Checkout, 'repo' | 'folder'>,
  stood: RepoCommit | null,
  isProject: boolean,
): Promise<Planned | null> {
  const git = openGit(folder, { environment: team.machine.env })
  if (stood && !stood.hasUncommitted && (await headContains(git, stood.commit))) return null
  const { core, repos } = team.config
  const managed = team.isOwnClone ? undefined : [core, ...repos].find(({ name }) => name === repo)
  const current = await currentBranch(git)
  const base = managed?.base ?? (await defaultBranch(git)) ?? current ?? ''
  const branch = stood?.branch ?? base
  const isDetached = stood !== null && stood.branch === null
  if (!isDetached && (isProject || current === branch)) {
    return { branch, base, ...(await outlookFor(team, branch, folder)) }
  }
  const message = `fetch ${branch}, and stay on ${current ?? 'its commit'}`
  return stood && { branch, base, state: 'planned', message, fetchesOnly: true }
}

export type Outlook = Pick<Checkout, 'state' | 'message'>

export const untouched = (message: string): Outlook => ({ state: 'untouched', message })

export function workIn({ context, machine, root }: Team, folder: string): Promise<GitStatus> {
  const git = openGit(folder, { environment: machine.env })
  return readWorkStatus(git, locate(context, folder).project === root)
}

async function outlookFor(team: Team, branch: string, folder: string): Promise<Outlook> {
  const git = openGit(folder, { environment: team.machine.env })
  if (!(await isBranchName(git, branch))) return untouched(`"${branch}" is not a branch name`)
  const operation = operationAt(folder)
  if (operation) return untouched(`a ${operation} is in progress, so it is left as it is`)

  const status = await workIn(team, folder)
  const isThere = status.branch === branch
  if (status.files.length > 0) {
    const files = formatCount(status.files.length, 'uncommitted file')
    return isThere
      ? { state: 'on-branch', message: `already on ${branch}, not updated because of ${files}` }
      : untouched(
          `left on ${status.branch ?? 'its commit'} because of ${files}. Commit or stash first`,
        )
  }
  const from = status.branch ?? 'a detached HEAD'
  const message = isThere ? `update ${branch}` : `check out ${branch}, leaving ${from}`
  return { state: 'planned', message }
}
