import type { Environment } from '../system/places'
import type { Machine } from '../system/programs'
import { ProgramError } from '../system/run-program'

export interface GitOptions {
  /** Replaces `process.env`. */
  environment?: Environment
  /** How long git may stay silent before it is stopped. */
  timeoutMs?: number
  /** Stops every command. */
  signal?: AbortSignal | undefined
}

/** A folder to put queries to. Most of them expect the root of a worktree. */
export interface Git extends GitOptions {
  readonly folder: string
}

/** What a command that changes a repository needs. It answers queries too. */
export interface GitWriter extends Git {
  readonly machine: Machine
  /** Stops `fetch` and `push` only: local work is left to finish. */
  readonly closing: AbortSignal | undefined
}

export const isWriter = (git: Git): git is GitWriter => 'machine' in git

/** The name and address that go into a commit. */
export interface GitIdentity {
  name: string
  email: string
}

export type GitProblem =
  | 'no-git'
  | 'missing-folder'
  | 'not-a-repository'
  | 'dubious-ownership'
  | 'timeout'
  | 'failed'

export class GitError extends ProgramError {
  readonly problem: GitProblem

  constructor(problem: GitProblem, message: string, folder: string, lines: readonly string[] = []) {
    super('git', message, lines, { path: folder })
    this.problem = problem
  }
}

/** Git ran and said no, as opposed to being absent or silent. */
export const isGitRefusal = (error: unknown): error is GitError =>
  error instanceof GitError && error.problem === 'failed'

const WRITE_TIMEOUT_MS = 120_000

/** For reading. It leaves the index alone, fetches nothing and runs no program of the repository. */
export const openGit = (folder: string, options: GitOptions = {}): Git => ({ ...options, folder })

/**
 * For changes that the user asked for. Unlike `openGit` it keeps the repository's filters, which
 * Git LFS and git-crypt depend on, and the user's ways to reach a remote.
 */
export function openGitWriter(folder: string, machine: Machine, closing?: AbortSignal): GitWriter {
  return { folder, machine, closing, timeoutMs: WRITE_TIMEOUT_MS }
}

/** Null where git cannot say, for whatever reason. Any other failure is passed on. */
export function unlessGitFails<Value>(answer: Promise<Value>): Promise<Value | null> {
  return answer.catch((error: unknown) => {
    if (error instanceof GitError) return null
    throw error
  })
}
