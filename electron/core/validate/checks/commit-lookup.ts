import { latestCommits } from '../../git/commits'
import { describeCommits } from '../../git/history'
import { describeObjects } from '../../git/objects'
import type { LoggedCommit } from '../../git/raw-log'
import { commitsOutside } from '../../git/reachability'
import { batched } from '../workspace/batched'
import type { Repository } from '../workspace/repository'

export interface FoundCommit extends LoggedCommit {
  isInHead: boolean
}

/** Takes an id of any length. */
export type CommitLookup = (sha: string) => Promise<FoundCommit | undefined>

export function lookUpCommits(repository: Repository | null): CommitLookup {
  return batched(async (names) => {
    const found = new Map<string, FoundCommit>()
    if (!repository?.status.head) return found
    const { git, status } = repository
    const objects = await describeObjects(
      git,
      names.map((name) => `${name}^{commit}`),
    )
    const shas = [...objects.values()].map(({ id }) => id)
    if (shas.length === 0) return found
    const [commits, latest] = await Promise.all([describeCommits(git, shas), latestCommits(git)])
    const older = shas.filter((sha) => !latest.some((commit) => commit.sha === sha))
    const outside = older.length > 0 ? await commitsOutside(git, older, status.head ?? '') : null
    const bySha = new Map(commits.map((commit) => [commit.sha, commit]))
    for (const name of names) {
      const commit = bySha.get(objects.get(`${name}^{commit}`)?.id ?? '')
      if (commit) found.set(name, { ...commit, isInHead: !outside?.has(commit.sha) })
    }
    return found
  })
}
