import { BatonError } from '../../../../shared/errors'
import type { Checkout } from '../../../../shared/models/team-inbox'
import { isBranchName } from '../../git/branches'
import { createBranch, fastForward, switchBranch } from '../../git/checkout'
import { mentionsPullRequest } from '../../git/commits'
import { resolveCommit } from '../../git/objects'
import { GitError, type GitWriter, openGitWriter } from '../../git/open'
import { isAncestor } from '../../git/reachability'
import { fetchBranch, remoteRef, trackOrigin } from '../../git/remote'
import { troubleOf } from '../trouble'
import type { Team } from '../workspace/team'
import { type Outlook, type Target, untouched, workIn } from './plan'

interface Picking {
  team: Team
  git: GitWriter
}

/** Carries out one row of a plan that was made just now. No commit is ever dropped or merged. */
export async function checkOut(
  team: Team,
  { checkout: planned, fetchesOnly }: Target,
): Promise<Checkout> {
  if (planned.state !== 'planned') return planned
  if (fetchesOnly) return { ...planned, ...untouched('left as it is') }
  const git = openGitWriter(planned.folder, team.machine, team.context.signal)
  const outcome = await outcomeOf({ team, git }, planned).catch(async (error: unknown) =>
    untouched((await troubleOf(team, 'left as it is', error)).message),
  )
  return { ...planned, ...outcome }
}

async function outcomeOf(picking: Picking, row: Checkout): Promise<Outlook> {
  const { git } = picking
  const { branch, pr } = row
  const local = await resolveCommit(git, `refs/heads/${branch}`)
  let remote: string | null
  try {
    remote = await fetchBranch(git, branch)
  } catch (error) {
    const known = await resolveCommit(git, remoteRef(branch))
    if (!(error instanceof GitError) || (local ?? known) === null) throw error
    await switchTo(picking, branch, known)
    return { state: 'on-branch', message: `on ${branch} as last fetched: origin cannot be reached` }
  }
  if (remote !== null) {
    return { state: 'on-branch', message: `on ${branch}${await switchTo(picking, branch, remote)}` }
  }
  if (local === null || pr !== null) return toBase(picking, row)
  await switchTo(picking, branch, null)
  return { state: 'on-branch', message: `on your own ${branch}, which is not on origin` }
}

/** The branch is gone from the remote, which is what merging its pull request does. */
async function toBase(picking: Picking, { branch, pr, base }: Checkout): Promise<Outlook> {
  const { git } = picking
  const gone = `${branch} is not on origin (merged, deleted or never pushed)`
  const tip = (await isBranchName(git, base)) ? await fetchBranch(git, base) : null
  if (tip === null) return untouched(gone)
  const place = `on ${base}${await switchTo(picking, base, tip)}`
  if (pr === null) return { state: 'on-base', message: `${gone} — ${place}` }
  const doubt = (await mentionsPullRequest(git, tip, pr))
    ? ''
    : ' (uncertain: no commit there names it)'
  return { state: 'on-base', message: `PR #${pr} merged — ${place}${doubt}` }
}

/** Creates the branch from `remote`, or moves it forward to there. Returns a remark on that. */
async function switchTo(
  { team, git }: Picking,
  branch: string,
  remote: string | null,
): Promise<string> {
  // The fetch took time, in which an editor or an agent may have written.
  const { files } = await workIn(team, git.folder)
  if (files.length > 0) throw new BatonError('conflict', 'it has uncommitted files now')
  const local = await resolveCommit(git, `refs/heads/${branch}`)
  if (local === null && remote !== null) {
    await createBranch(git, branch, remote)
    await trackOrigin(git, branch)
    return `, created from origin/${branch}`
  }
  await switchBranch(git, branch)
  if (local === null || remote === null || (await isAncestor(git, remote, local))) return ''
  if (!(await isAncestor(git, local, remote))) return `, which has diverged from origin/${branch}`
  await fastForward(git, remote)
  return ', brought up to date'
}
