import { existsSync } from 'node:fs'
import path from 'node:path'
import type { Git } from './run'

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

/** Unlike other queries, this one works from any folder of a worktree. */
export async function readLayout(git: Git): Promise<Layout> {
  const questions = ['--is-shallow-repository', '--absolute-git-dir', '--show-toplevel']
  const ask = async (...args: string[]): Promise<string> =>
    (await git.run(['rev-parse', ...args])).stdout.replace(/\n$/, '')
  const lines = (await ask(...questions)).split('\n')
  // With a line break in a folder's name, only separate answers can be told apart.
  const [shallow, gitDir = '', root = ''] =
    lines.length > questions.length ? await Promise.all(questions.map((one) => ask(one))) : lines
  const marker = MARKERS.find(([file]) => existsSync(path.join(gitDir, file)))
  return { root: path.resolve(root), isShallow: shallow === 'true', operation: marker?.[1] ?? null }
}

/** As git words it: `git version 2.39.5`. */
export async function installedGitVersion(git: Git): Promise<string> {
  return (await git.run(['version'])).stdout.trim()
}
