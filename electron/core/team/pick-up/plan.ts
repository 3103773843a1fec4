import { formatCount } from '../../../../shared/format/amount'
import type { RepoState } from '../../../../shared/models/team'
import type { Checkout } from '../../../../shared/models/team-inbox'
import { isBranchName } from '../../git/branches'
import { readLayout } from '../../git/layout'
import { openGit } from '../../git/open'
import type { GitStatus } from '../../git/status'
import { locate } from '../../projects/locate'
import { troubleOf } from '../trouble'
import { readWorkStatus, repositoryFinder } from '../workspace/repositories'
import type { Team } from '../workspace/team'

/** What a pick-up would do to each repository that is on this machine. It changes nothing. */
export async function planPickUp(
  team: Team,
  repos: readonly RepoState[],
  preferred: string | undefined,
): Promise<Checkout[]> {
  const find = repositoryFinder(team, preferred)
  const plan: Checkout[] = []
  for (const row of repos) {
    const folder = find(row.repo)
    if (folder === null || plan.some((earlier) => earlier.folder === folder)) continue
    const outlook = await outlookFor(team, row, folder).catch(async (error: unknown) =>
      untouched((await troubleOf(team, 'left as it is', error)).message),
    )
    plan.push({ ...row, folder, ...outlook })
  }
  return plan
}

export type Outlook = Pick<Checkout, 'state' | 'message'>

export const untouched = (message: string): Outlook => ({ state: 'untouched', message })

export function workIn({ context, machine, root }: Team, folder: string): Promise<GitStatus> {
  const git = openGit(folder, { environment: machine.env })
  return readWorkStatus(git, locate(context, folder).project === root)
}

async function outlookFor(team: Team, { branch }: RepoState, folder: string): Promise<Outlook> {
  const git = openGit(folder, { environment: team.machine.env })
  if (!(await isBranchName(git, branch))) {
    return untouched(`"${branch}" is not a branch name`)
  }
  const { operation } = await readLayout(git)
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
