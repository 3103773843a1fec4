import type { Git } from './open'
import { runGit } from './runner'

/** The commits of a local branch that no remote had when it was last fetched or pushed to. */
export async function countUnpushedCommits(git: Git, branch: string): Promise<number> {
  const range = ['--ignore-missing', `refs/heads/${branch}`, '--not', '--remotes']
  return Number(await runGit(git, ['rev-list', '--count', ...range, '--']))
}
