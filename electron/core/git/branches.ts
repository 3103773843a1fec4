import type { Git } from './open'
import { runGit } from './runner'

export interface Branch {
  /** `main`, or for a remote one `origin/main`. */
  name: string
  sha: string
  isRemote: boolean
}

const LIST_REFS = ['for-each-ref', '--format=%(objectname) %(refname)']
const BRANCHES = ['refs/heads', 'refs/remotes']

/** Local branches first. With `containing`, only those whose history has that commit. */
export async function listBranches(git: Git, containing?: string): Promise<Branch[]> {
  const filter = containing === undefined ? [] : [`--contains=${containing}`]
  const stdout = await runGit(git, [...LIST_REFS, ...filter, ...BRANCHES])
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
  const stdout = await runGit(git, ['log', ...flags, 'HEAD', '--'])
  const tips = new Map<string, string>()
  const entries = stdout.split('\n')
  for (const [index, entry] of entries.entries()) {
    const left = /^\w+ checkout: moving from (\S+) to /.exec(entry)?.[1]
    const tip = entries[index + 1]?.split(' ')[0]
    if (left && tip && !tips.has(left)) tips.set(left, tip)
  }
  return tips
}

/** Null when HEAD is detached, which is what exit code 1 means. */
export async function currentBranch(git: Git): Promise<string | null> {
  const ref = await runGit(git, ['symbolic-ref', '--quiet', 'HEAD'], { accept: [0, 1] })
  return ref.trim().replace(/^refs\/heads\//, '') || null
}

const USUAL_BASES = ['main', 'master', 'develop']
const refsNamed = (name: string): string[] => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]

/** The branch that `origin` names as its HEAD, or else the first usual one that exists. */
export async function defaultBranch(git: Git): Promise<string | null> {
  const wanted = ['refs/remotes/origin/HEAD', ...USUAL_BASES.flatMap(refsNamed)]
  const stdout = await runGit(git, ['for-each-ref', '--format=%(refname) %(symref)', ...wanted])
  const stated = /^refs\/remotes\/origin\/HEAD refs\/remotes\/origin\/(.+)/m.exec(stdout)?.[1]
  const exists = (name: string): boolean =>
    refsNamed(name).some((ref) => stdout.includes(`${ref} `))
  return stated ?? USUAL_BASES.find(exists) ?? null
}

/** A name from a handoff or from `egregore.json` must pass this before it reaches a command. */
export async function isBranchName(git: Git, name: string): Promise<boolean> {
  if (/^[-+@]|^HEAD$|^refs\/|\0/.test(name)) return false
  const args = ['check-ref-format', '--normalize', `refs/heads/${name}`]
  return (await runGit(git, args, { accept: [0, 1] })) === `refs/heads/${name}\n`
}
