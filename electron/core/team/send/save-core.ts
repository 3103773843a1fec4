import { BatonError } from '../../../../shared/errors'
import { freePath } from '../../dialects/team/names'
import { isBranchName, listBranches } from '../../git/branches'
import {
  combineAside,
  commitStaged,
  createBranch,
  resetBranch,
  stageAllExcept,
} from '../../git/checkout'
import { resolveCommit } from '../../git/objects'
import { type GitWriter, openGit, openGitWriter } from '../../git/open'
import { isAncestor } from '../../git/reachability'
import { fetchBranch, pushBranch, remoteRef } from '../../git/remote'
import { readStatus } from '../../git/status'
import { changesBetween, stagedAdditions } from '../../git/tree-diff'
import { teamKeys } from '../secrets'
import { commitIdentity } from '../workspace/people'
import { isPrivateInCore, operationAt, readWorkStatus } from '../workspace/repositories'
import { type Team, today } from '../workspace/team'

export interface SavedCore {
  /** The branch that the work was on. */
  from: string
  branch: string
  /** What was pushed. */
  commit: string
  isMarkdownOnly: boolean
  pr: number | null
}

const SHARED_BRANCHES = ['develop', 'main', 'master']

const isShared = ({ config }: Team, branch: string): boolean =>
  [...SHARED_BRANCHES, config.core.base].includes(branch)

/** The branch, if the core has uncommitted changes or is ahead of its base. Changes nothing. */
export async function unsavedBranch(team: Team, folder: string): Promise<string | null> {
  const git = openGit(folder, { environment: team.machine.env })
  const { branch, head, files } = await readWorkStatus(git, true)
  if (branch === null || head === null || files.length > 0) return branch
  const base = await resolveCommit(
    git,
    remoteRef(isShared(team, branch) ? branch : team.config.core.base),
  )
  return base === null || (await isAncestor(git, head, base)) ? null : branch
}

/** Commits the core's work, puts it on top of the remote base and pushes it. Never by force. */
export async function saveCore(
  team: Team,
  folder: string,
  from: string,
  message: string,
): Promise<SavedCore> {
  const git = openGitWriter(folder, team.machine, team.context.signal)
  const { base } = team.config.core
  const operation = operationAt(folder)
  if (operation) throw new BatonError('git', `a ${operation} is in progress`)
  const baseTip = (await isBranchName(git, base)) ? await fetchBranch(git, base) : null
  if (baseTip === null) throw new BatonError('git', `origin has no branch ${base}`)

  const branch = isShared(team, from) ? await startBranch(team, git) : from
  await commitWork(team, git, message)
  const published = await fetchBranch(git, branch)
  // From a shared branch, only what its remote lacks is the user's work.
  const fork = branch === from ? baseTip : ((await resolveCommit(git, remoteRef(from))) ?? baseTip)
  // What is already pushed is only ever merged.
  const tip = await combineAside(git, commitIdentity(team.me), {
    rebase: published === null ? { onto: baseTip, fork } : null,
    merges: published === null ? [baseTip] : [published, baseTip],
    mergeMessage: `Merge ${base}`,
  })
  if (tip === null) throw new BatonError('conflict', `it conflicts with ${base}`)
  await resetBranch(git, branch, tip)
  await pushBranch(git, tip, branch)

  const files = await changesBetween(git, baseTip, tip)
  return {
    from,
    branch,
    commit: tip,
    pr: null,
    isMarkdownOnly: files.length > 0 && files.every(({ path }) => path.endsWith('.md')),
  }
}

async function startBranch(team: Team, git: GitWriter): Promise<string> {
  const taken = (await listBranches(git)).map(({ name }) => name.replace(/^origin\//, ''))
  const branch = freePath(`dev/${team.me.author}/handoff-${today(team)}`, (name) =>
    taken.includes(name),
  )
  await createBranch(git, branch)
  return branch
}

async function commitWork(team: Team, git: GitWriter, message: string): Promise<void> {
  const paths = (await readStatus(git)).files.map(({ path }) => path)
  if (paths.every(isPrivateInCore)) return
  await stageAllExcept(git, paths.filter(isPrivateInCore))
  const added = await stagedAdditions(git)
  if (teamKeys(team).some(({ value }) => added.includes(value)))
    throw new BatonError('refused', 'a changed file holds your key')
  await commitStaged(git, commitIdentity(team.me), message)
}
