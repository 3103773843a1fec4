import { setTimeout as sleep } from 'node:timers/promises'
import { BatonError } from '../../../../shared/errors'
import { currentBranch } from '../../git/branches'
import { operationIn } from '../../git/layout'
import { resolveCommit } from '../../git/objects'
import { type GitWriter, isGitRefusal, openGitWriter } from '../../git/open'
import { mergeBase } from '../../git/reachability'
import { fetchBranch, pushBranch, readOriginAddress } from '../../git/remote'
import { checkedOutBranch, gitFoldersOf } from '../../projects/repository'
import { inOneLook } from '../../system/one-look'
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

/** Works on the memory's commits while nothing else does. One git serves all questions about them. */
function withHistory<Result>(
  team: Team,
  work: (git: GitWriter, branch: string) => Promise<Result>,
): Promise<Result> {
  const git = openGitWriter(team.memory, team.machine, team.context.signal)
  return withLock(team, 'history', () => inOneLook(async () => work(git, await sharedBranch(git))))
}

/** Changes the memory's commits and working tree on this machine. */
export function changeMemory(
  team: Team,
  change: (git: GitWriter, branch: string) => Promise<void>,
): Promise<void> {
  return withHistory(team, (git, branch) => withLock(team, 'files', () => change(git, branch)))
}

/** Pulls with a rebase, and may push. Returns why the working tree stayed behind, if it did. */
export function exchange(team: Team, plan: ExchangePlan): Promise<string | null> {
  return withHistory(team, async (git, branch) => {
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
  // Mostly there is no news, and at most one new commit of the user's.
  const isAtOrAbove = upstream === head || upstream === (await resolveCommit(git, 'HEAD^'))
  const fork = isAtOrAbove ? upstream : head && upstream && (await mergeBase(git, head, upstream))
  if (upstream === null || fork === upstream)
    return { tip: head, renames: NO_RENAMES, behind: null }
  const { tip, renames, hasLostName } =
    head === null || fork === head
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
  const folders = gitFoldersOf(folder)
  if (folders === null) throw new BatonError('git', `${folder} is not a git repository of its own`)
  // Also the first word from git, which says if it does not trust the folder.
  const hasMain = (await resolveCommit(git, 'refs/heads/main')) !== null
  const operation = operationIn(folders.own)
  if (operation) throw new BatonError('git', `a ${operation} is in progress in ${folder}`)
  const branch = checkedOutBranch(folder) ?? (await currentBranch(git))
  if (branch === 'main' || (branch === 'master' && !hasMain)) return branch
  throw new BatonError('git', `${folder} is on ${branch ?? 'no branch'}, not on main`)
}
