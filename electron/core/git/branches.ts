import type { Git } from './run'

export interface Branch {
  /** `main`, or for a remote one `origin/main`. */
  name: string
  sha: string
  isRemote: boolean
}

/** Local branches first. With `containing`, only those whose history has that commit. */
export async function listBranches(git: Git, containing?: string): Promise<Branch[]> {
  const filter = containing === undefined ? [] : [`--contains=${containing}`]
  const format = '--format=%(objectname) %(refname)'
  const { stdout } = await git.run([
    'for-each-ref',
    format,
    ...filter,
    'refs/heads',
    'refs/remotes',
  ])
  return stdout.split('\n').flatMap((line) => {
    const [, sha, kind, name] = /^(\w+) refs\/(heads|remotes)\/(.+)$/.exec(line) ?? []
    if (!sha || !name || name.endsWith('/HEAD')) return []
    return { name, sha, isRemote: kind === 'remotes' }
  })
}

/** A local branch by its name, or else its copy on a remote. */
export function findBranch(branches: readonly Branch[], wanted: string): Branch | undefined {
  return branches.find(
    ({ name, isRemote }) =>
      name === wanted || (isRemote && name.slice(name.indexOf('/') + 1) === wanted),
  )
}

const REFLOG_ENTRIES = 5000

/** Where each branch stood when it was last left. HEAD's reflog outlives a deleted branch. */
export async function lastSeenTips(git: Git): Promise<Map<string, string>> {
  const flags = ['--walk-reflogs', `--max-count=${REFLOG_ENTRIES}`, '--format=%H %gs']
  const { stdout } = await git.run(['log', ...flags, 'HEAD', '--'])
  const tips = new Map<string, string>()
  const entries = stdout.split('\n')
  for (const [index, entry] of entries.entries()) {
    const left = /^\w+ checkout: moving from (\S+) to /.exec(entry)?.[1]
    const tip = entries[index + 1]?.split(' ')[0]
    if (left && tip && !tips.has(left)) tips.set(left, tip)
  }
  return tips
}
