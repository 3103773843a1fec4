import { existsSync } from 'node:fs'
import path from 'node:path'
import { realPathOrNull } from '../system/canonical-path'
import type { Git, GitWriter } from './open'
import { runGit, withSimpleGit } from './runner'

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

/** The value that counts, from the repository's settings or else the user's. */
export async function readConfigValue(git: Git, key: string): Promise<string | null> {
  // Exit code 1 means that it is not set.
  const { value } = await withSimpleGit(git, (client) => client.getConfig(key), { accept: [0, 1] })
  return value || null
}

/** Whether the repository may lack objects, which git would fetch when they are needed. */
export async function isPartialClone(git: Git): Promise<boolean> {
  const keys = '^(remote\\..*\\.promisor|extensions\\.partialclone)$'
  return (await runGit(git, ['config', '--get-regexp', keys], { accept: [0, 1] })) !== ''
}

export async function writeConfigValue(git: GitWriter, key: string, value: string): Promise<void> {
  await withSimpleGit(git, (client) => client.addConfig(key, value))
}
