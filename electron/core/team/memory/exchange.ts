import { setTimeout as sleep } from 'node:timers/promises'
import { BatonError } from '../../../../shared/errors'
import { currentBranch } from '../../git/branches'
import { readLayout } from '../../git/layout'
import { resolveCommit } from '../../git/objects'
import { type GitWriter, isGitRefusal, openGitWriter } from '../../git/open'
import { isAncestor } from '../../git/reachability'
import { fetchBranch, pushBranch, readOriginAddress } from '../../git/remote'
import { checkedOutBranch, gitFoldersOf } from '../../projects/repository'
import { introduce } from '../workspace/introduce'
import { changeMembership } from '../workspace/membership'
import { type Team, withLock } from '../workspace/team'
import { moveBranch } from './move'
import { replay, type Replayed } from './replay'

export interface ExchangePlan {
  pushes: boolean
  /** Changes the commits first. That stays if the remote cannot be reached. */
  prepare: (git: GitWriter, branch: string) => Promise<void>
  /** Hears of the renames that took effect, and of the commit that the remote is known to have. */
  onSettled: (
    git: GitWriter,
    renames: Replayed['renames'],
    upstream: string | null,
  ) => Promise<void>
}

const NO_RENAMES = new Map<string, string>()
const PUSH_TRIES = 3
/** A push that only lost a race to a teammate is no refusal, and is tried more often. */
const MAX_RACES = 12
const MAX_PAUSE_MS = 300

/** Changes the memory's commits and working tree on this machine, while nothing else does. */
export function changeMemory(
  team: Team,
  change: (git: GitWriter, branch: string) => Promise<void>,
): Promise<void> {
  const git = openGitWriter(team.memory, team.machine, team.context.signal)
  return withLock(team, 'history', async () => {
    const branch = await sharedBranch(git)
    await withLock(team, 'files', () => change(git, branch))
  })
}

/** Pulls with a rebase, and may push. Returns why the working tree stayed behind, if it did. */
export function exchange(team: Team, plan: ExchangePlan): Promise<string | null> {
  const git = openGitWriter(team.memory, team.machine, team.context.signal)
  return withLock(team, 'history', async () => {
    const branch = await sharedBranch(git)
    await withLock(team, 'files', () => plan.prepare(git, branch))
    if ((await readOriginAddress(git, 'fetch')) === null) {
      throw new BatonError('git', `${team.memory} has no remote named origin`)
    }

    let refusals = 0
    let previous: string | null | undefined
    for (let round = 1; ; round++) {
      const upstream = await fetchBranch(git, branch)
      refusals = upstream === previous ? refusals : 0
      previous = upstream
      const { tip, renames, behind } = await catchUp(team, git, branch, upstream)
      await changeMembership(team.context, team.root, () => ({ fetchedMs: team.context.clock() }))
      await plan.onSettled(git, behind === null ? renames : NO_RENAMES, upstream)
      if (!plan.pushes || tip === null) return behind
      try {
        if (tip !== upstream) await pushBranch(git, tip, branch)
        await plan.onSettled(git, behind === null ? NO_RENAMES : renames, tip)
        team.context.changed('team')
        return behind
      } catch (error) {
        if (!isGitRefusal(error) || ++refusals === PUSH_TRIES || round === MAX_RACES) throw error
        await sleep(Math.random() * MAX_PAUSE_MS)
      }
    }
  })
}

async function catchUp(
  team: Team,
  git: GitWriter,
  branch: string,
  upstream: string | null,
): Promise<{ tip: string | null; renames: Replayed['renames']; behind: string | null }> {
  const head = await resolveCommit(git, 'HEAD')
  if (upstream === null || (head !== null && (await isAncestor(git, upstream, head)))) {
    return { tip: head, renames: NO_RENAMES, behind: null }
  }
  const { tip, renames, hasLostName } =
    head === null || (await isAncestor(git, head, upstream))
      ? { tip: upstream, renames: NO_RENAMES, hasLostName: false }
      : await replay(git, team.me, { head, upstream })
  const obstacle = await withLock(team, 'files', () => moveBranch(git, branch, head, tip))
  if (obstacle) return { tip, renames, behind: `${team.memory} is not up to date: ${obstacle}.` }
  if (!hasLostName) return { tip, renames, behind: null }
  await withLock(team, 'files', () => introduce(git, branch, team.remembered))
  return { tip: await resolveCommit(git, 'HEAD'), renames, behind: null }
}

async function sharedBranch(git: GitWriter): Promise<string> {
  const { folder } = git
  if (gitFoldersOf(folder) === null) {
    throw new BatonError('git', `${folder} is not a git repository of its own`)
  }
  const { operation } = await readLayout(git)
  if (operation) throw new BatonError('git', `a ${operation} is in progress in ${folder}`)
  const branch = checkedOutBranch(folder) ?? (await currentBranch(git))
  if (branch === 'main') return branch
  if (branch === 'master' && (await resolveCommit(git, 'refs/heads/main')) === null) return branch
  throw new BatonError('git', `${folder} is on ${branch ?? 'no branch'}, not on main`)
}
