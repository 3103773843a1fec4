import { readConfigValues } from './settings'
import type { Git } from './open'
import { oldestCommit } from './reachability'

/** What the clones of a repository have in common. */
export async function readRepositoryIdentity(
  git: Git,
): Promise<{ remote: string | null; rootCommit: string | null }> {
  const [[address], rootCommit] = await Promise.all([
    readConfigValues(git, 'remote.origin.url'),
    oldestCommit(git),
  ])
  return { remote: address ? hostAndPath(address) : null, rootCommit }
}

/** The same for ssh and https, and without credentials. Null for a folder, which names nothing elsewhere. */
function hostAndPath(address: string): string | null {
  const url = address.replace(/^((?:[^/@:]+@)?[^/\\@:]{2,}):(?!\/\/)\/?/, 'ssh://$1/')
  if (!URL.canParse(url)) return null
  const { hostname, pathname } = new URL(url)
  return hostname === '' ? null : (hostname + pathname.replace(/(\.git)?\/?$/, '')).toLowerCase()
}
