import { gitFoldersOf } from '../../projects/repository'
import { ProgramError } from './run-program'
import type { Writer } from './writer'

/** An address can hold a password or a token. The user name of an ssh address is neither. */
export const withoutCredentials = (text: string): string =>
  text
    .replace(/\b(https?:\/\/)[^\s/@]{1,1000}@/g, '$1')
    .replace(/(:\/\/[^\s/:@]{1,100}):[^\s/@]{1,1000}@/g, '$1@')

/** Where `origin` leads. Null if there is none, or the folder is no repository of its own. */
export async function originOf(git: Writer, use: 'fetch' | 'push'): Promise<string | null> {
  if (gitFoldersOf(git.folder) === null) return null
  const flags = use === 'push' ? ['--push', '--all'] : []
  const { stdout } = await git.run(['remote', 'get-url', ...flags, 'origin'], {
    accept: [0, 2, 128],
  })
  return withoutCredentials(stdout.trim().replaceAll('\n', ', ')) || null
}

/** Null if the name stands for no commit. */
export async function commitOf(git: Writer, name: string): Promise<string | null> {
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`]
  return (await git.line(args, { accept: [0, 1] })) || null
}

export async function isAncestor(git: Writer, older: string, newer: string): Promise<boolean> {
  const args = ['merge-base', '--is-ancestor', older, newer]
  return (await git.run(args, { accept: [0, 1] })).exitCode === 0
}

/** A name from a handoff or from `egregore.json` must pass this before it reaches a command line. */
export async function isBranchName(git: Writer, name: string): Promise<boolean> {
  if (/^[-+@]|^HEAD$|^refs\/|\0/.test(name)) return false
  const args = ['check-ref-format', `refs/heads/${name}`]
  return (await git.run(args, { accept: [0, 1] })).exitCode === 0
}

export const remoteRef = (branch: string): string => `refs/remotes/origin/${branch}`

/** The branch's commit on `origin`. Null if the remote has no such branch. */
export async function fetchBranch(git: Writer, branch: string): Promise<string | null> {
  const refspec = `+refs/heads/${branch}:${remoteRef(branch)}`
  try {
    await git.overNetwork(['fetch', '--no-tags', 'origin', refspec])
  } catch (error) {
    if (error instanceof ProgramError && /find remote ref/.test(error.message)) return null
    throw error
  }
  return commitOf(git, remoteRef(branch))
}

/** Never by force. */
export async function pushBranch(git: Writer, commit: string, branch: string): Promise<void> {
  const args = ['push', '--no-follow-tags', 'origin', `${commit}:refs/heads/${branch}`]
  await git.overNetwork(args, { runsHooks: true })
}
