import { existsSync } from 'node:fs'
import path from 'node:path'
import { realPathOrNull } from '../system/canonical-path'
import type { Git } from './open'
import { runGit } from './runner'

export type Operation = 'rebase' | 'merge' | 'cherry-pick' | 'revert' | 'bisect'

export interface Layout {
  /** The root of the worktree. */
  root: string
  isShallow: boolean
  /** What git was stopped in the middle of. */
  operation: Operation | null
}

const MARKERS: [file: string, operation: Operation][] = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
  ['BISECT_LOG', 'bisect'],
]

export const operationIn = (gitDir: string): Operation | null =>
  MARKERS.find(([file]) => existsSync(path.join(gitDir, file)))?.[1] ?? null

/** Unlike other queries, this one works from any folder of a worktree. */
export async function readLayout(git: Git): Promise<Layout> {
  const questions = ['--is-shallow-repository', '--absolute-git-dir', '--show-toplevel']
  const ask = async (...args: string[]): Promise<string> =>
    (await runGit(git, ['rev-parse', ...args])).replace(/\n$/, '')
  const lines = (await ask(...questions)).split('\n')
  // With a line break in a folder's name, only separate answers can be told apart.
  const [shallow, gitDir = '', root = ''] =
    lines.length > questions.length ? await Promise.all(questions.map((one) => ask(one))) : lines
  return {
    root: realPathOrNull(root) ?? path.resolve(root),
    isShallow: shallow === 'true',
    operation: operationIn(gitDir),
  }
}

/** Such as `git version 2.39.5`. simple-git's `version` would give 0.0.0 for a missing git. */
export async function installedGitVersion(git: Git): Promise<string> {
  return (await runGit(git, ['version'])).trim()
}
