// Baton talks to one remote, `origin`.
import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { Environment } from '../system/places'
import { withScratchFolder } from './build-commit'
import { resetBranch } from './checkout'
import { readConfigValues, writeConfigValue } from './settings'
import { resolveCommit } from './objects'
import { type GitWriter, isGitRefusal } from './open'
import { readSettings, runGitDetached, withSimpleGit } from './runner'

const NETWORK_TIMEOUT_MS = 30_000
/** Progress keeps a long transfer from counting as silence. */
const TRANSFER = ['--progress', '--recurse-submodules=no']

/** An address can hold a password or a token. The user name of an ssh address is neither. */
export const withoutCredentials = (text: string): string =>
  text
    .replace(/\b(https?:\/\/)[^\s/@]{1,1000}@/g, '$1')
    .replace(/(:\/\/[^\s/:@]{1,100}):[^\s/@]{1,1000}@/g, '$1@')

export const remoteRef = (branch: string): string => `refs/remotes/origin/${branch}`

/** Where `origin` leads, without credentials. Null if there is none. */
export async function readOriginAddress(
  git: GitWriter,
  use: 'fetch' | 'push',
): Promise<string | null> {
  const settings = await readSettings(git)
  const [url, ...others] = settings.get('remote.origin.url') ?? []
  const isRewritten = [...settings.keys()].some((key) => /\.(?:pushurl|\w*insteadof)$/.test(key))
  if (url && others.length === 0 && !isRewritten) return withoutCredentials(url)
  // `getRemotes` would cut an address at its first space, and keep only one of several for pushing.
  const args = ['get-url', ...(use === 'push' ? ['--push', '--all'] : []), 'origin']
  const urls = await withSimpleGit(git, (client) => client.remote(args), { accept: [0, 2, 128] })
  return withoutCredentials(urls?.trim().replaceAll('\n', ', ') ?? '') || null
}

/** The branch's commit on `origin`. Null if the remote has no such branch. */
export async function fetchBranch(git: GitWriter, branch: string): Promise<string | null> {
  try {
    await overNetwork(git, 'fetch', [
      ...TRANSFER,
      '--no-tags',
      'origin',
      `+refs/heads/${branch}:${remoteRef(branch)}`,
    ])
  } catch (error) {
    if (isGitRefusal(error) && error.message.includes('find remote ref')) return null
    throw error
  }
  return resolveCommit(git, remoteRef(branch))
}

/** Never by force. The user's `pre-push` hook runs. */
export function pushBranch(git: GitWriter, commit: string, branch: string): Promise<void> {
  return overNetwork(git, 'push', [
    ...TRANSFER,
    '--no-follow-tags',
    'origin',
    `${commit}:refs/heads/${branch}`,
  ])
}

/** Makes the branch of the same name on `origin` the upstream of this one. */
export async function trackOrigin(git: GitWriter, branch: string): Promise<void> {
  await writeConfigValue(git, `branch.${branch}.remote`, 'origin')
  await writeConfigValue(git, `branch.${branch}.merge`, `refs/heads/${branch}`)
}

/**
 * Clones `main`, or else `master`, into an empty folder, and returns which. Unlike `git clone`, it
 * copes with a remote that is empty or whose HEAD names no branch.
 */
export async function cloneMainBranch(git: GitWriter, address: string): Promise<string> {
  const hash = await remoteHashName(git, address)
  await withSimpleGit(git, (client) =>
    client.init([`--object-format=${hash}`, '--initial-branch=main']),
  )
  await withSimpleGit(git, (client) => client.addRemote('origin', address, ['--']))
  const main = await fetchBranch(git, 'main')
  const tip = main ?? (await fetchBranch(git, 'master'))
  const branch = tip === main ? 'main' : 'master'
  await trackOrigin(git, branch)
  if (tip) await resetBranch(git, branch, tip)
  return branch
}

/**
 * `sha1` or `sha256`. An empty remote has no id to tell it by, and before git 2.41 not even a clone
 * of it learns the hash. So this reads what the remote announces in git's protocol.
 */
function remoteHashName(git: GitWriter, address: string): Promise<string> {
  return withScratchFolder(async (folder) => {
    const trace = path.join(folder, 'packets')
    await writeFile(trace, '')
    await overNetwork(git, 'ls-remote', ['--', address, 'HEAD'], { GIT_TRACE_PACKET: trace })
    return /object-format=(\w+)/.exec(await readFile(trace, 'utf8'))?.[1] ?? 'sha1'
  })
}

async function overNetwork(
  git: GitWriter,
  command: 'fetch' | 'push' | 'ls-remote',
  args: string[],
  variables: Environment = {},
): Promise<void> {
  const { GIT_SSH_COMMAND, GIT_SSH } = git.machine.env
  const ownSsh = GIT_SSH_COMMAND ?? GIT_SSH ?? (await readConfigValues(git, 'core.sshcommand'))[0]
  await runGitDetached(
    { ...git, timeoutMs: NETWORK_TIMEOUT_MS, signal: git.closing },
    [command, ...args],
    {
      runsHooks: command === 'push',
      variables: { ...variables, ...(!ownSsh && { GIT_SSH_COMMAND: 'ssh -o BatchMode=yes' }) },
    },
  )
}
