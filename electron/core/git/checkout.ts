// Commands that change the working tree, the index or the branch. None overwrites an ignored file.
import path from 'node:path'
import { withScratchFolder } from './build-commit'
import { identityVariables, literal } from './guards'
import { type GitIdentity, type GitWriter, isGitRefusal } from './open'
import { runGit, runGitDetached, withSimpleGit } from './runner'

const CAREFULLY = ['--quiet', '--no-overwrite-ignore']

async function checkOut(git: GitWriter, args: string[]): Promise<void> {
  await withSimpleGit(git, (client) =>
    client.checkout([...CAREFULLY, '--no-recurse-submodules', ...args]),
  )
}

export const switchBranch = (git: GitWriter, branch: string): Promise<void> =>
  checkOut(git, ['--no-guess', branch, '--'])

/** Creates a branch with no upstream, at HEAD unless `start` is given, and checks it out. */
export const createBranch = (git: GitWriter, branch: string, start?: string): Promise<void> =>
  checkOut(git, ['--no-track', '-b', branch, ...(start ? [start] : [])])

/** Points a branch at `tip` and checks it out. Fails if an uncommitted change is in the way. */
export const resetBranch = (git: GitWriter, branch: string, tip: string): Promise<void> =>
  checkOut(git, ['-B', branch, tip])

export async function fastForward(git: GitWriter, tip: string): Promise<void> {
  await withSimpleGit(git, (client) => client.merge([...CAREFULLY, '--ff-only', tip]))
}

/** Stages every change, and unstages the files and folders in `leftOut`. */
export async function stageAllExcept(git: GitWriter, leftOut: readonly string[]): Promise<void> {
  await withSimpleGit(git, (client) => client.add('--all'))
  if (leftOut.length === 0) return
  const paths = leftOut.map((one) => literal(one.replace(/\/$/, '')))
  await withSimpleGit(git, (client) => client.reset(['--quiet', '--', ...paths]))
}

/** The user's own hooks run. */
export function commitStaged(git: GitWriter, user: GitIdentity, message: string): Promise<void> {
  const options = { input: message, variables: identityVariables(user), runsHooks: true }
  return runGitDetached(git, ['commit', '--quiet', '--file=-'], options)
}

/** Makes the index match HEAD, in a repository that has no index yet. */
export async function createIndex(git: GitWriter): Promise<void> {
  await runGit(git, ['read-tree', 'HEAD'])
}

export interface Combination {
  /** Tried first: puts what HEAD has and `fork` lacks on top of `onto`. */
  rebase: { onto: string; fork: string } | null
  /** Merged in turn, if there is no rebase or it conflicts. */
  merges: readonly string[]
  mergeMessage: string
}

/**
 * Combines HEAD with other commits in a worktree that is thrown away, so that a conflict never
 * reaches the user's own. Moves no branch. Returns the resulting commit, or null on a conflict.
 */
export function combineAside(
  git: GitWriter,
  user: GitIdentity,
  { rebase, merges, mergeMessage }: Combination,
): Promise<string | null> {
  return withScratchFolder(async (scratch) => {
    const aside = { ...git, folder: path.join(scratch, 'worktree') }
    // With `updateRefs` a rebase would also move the user's other branches.
    const options = { variables: identityVariables(user), config: ['rebase.updateRefs=false'] }

    async function succeeds(command: 'rebase' | 'merge', args: string[]): Promise<boolean> {
      try {
        await withSimpleGit(aside, (client): Promise<unknown> => client[command](args), options)
        return true
      } catch (error) {
        if (!isGitRefusal(error)) throw error
        await runGit(aside, [command, '--abort'], { accept: [0, 128] })
        return false
      }
    }

    await runGit(git, ['worktree', 'add', '--quiet', '--detach', aside.folder, 'HEAD'])
    try {
      const isRebased = rebase && (await succeeds('rebase', ['--onto', rebase.onto, rebase.fork]))
      for (const other of isRebased ? [] : merges) {
        if (!(await succeeds('merge', ['--ff', `--message=${mergeMessage}`, other]))) return null
      }
      return await withSimpleGit(aside, (client) => client.revparse('HEAD'))
    } finally {
      await runGit(git, ['worktree', 'remove', '--force', aside.folder])
    }
  })
}
