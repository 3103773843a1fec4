import { BatonError } from '../../../shared/errors'
import { literal } from './guards'
import type { Git, GitIdentity } from './open'
import { COMMIT_FORMAT, parseCommit } from './raw-log'
import { runGit } from './runner'
import { parseNumstat } from './tree-diff'

export interface Commit {
  sha: string
  subject: string
  author: string
  /** When it was committed, in milliseconds since the epoch. */
  at: number
}

export interface CommitDetails extends Commit {
  body: string
  /** Counts are null for a binary file. A merge is compared with its first parent. */
  files: { path: string; added: number | null; removed: number | null }[]
}

/** A rebase keeps the author's time, so old work does not move to today. */
const AUTHORED_FORMAT = COMMIT_FORMAT.replace('%ct', '%at')

/** Revisions for local branches and HEAD, which may be unborn. */
export const LOCAL_HISTORY = ['--ignore-missing', '--branches', 'HEAD']

/** By its subject, as git or a conventional commit words it. */
export const isRevert = ({ subject }: Commit): boolean => /^revert\b/i.test(subject)

async function logCommits(git: Git, format: string, args: string[], input = ''): Promise<Commit[]> {
  const stdout = await runGit(git, ['log', '-z', `--format=${format}`, ...args], { input })
  return stdout.split('\0').filter(Boolean).map(parseCommit)
}

/** Newest first, over local branches and HEAD. `at` is the author's time, as in `commitDetails`. */
export const recentCommits = (git: Git, limit: number): Promise<Commit[]> =>
  logCommits(git, AUTHORED_FORMAT, [`--max-count=${limit}`, ...LOCAL_HISTORY, '--'])

/** The commits that these hexadecimal ids stand for, newest first. Unknown ones are left out. */
export async function findCommits(git: Git, ids: readonly string[]): Promise<Commit[]> {
  const flags = ['--no-walk', '--ignore-missing', '--stdin', '--']
  const input = ids.map((id) => `${id}^{commit}\n`).join('')
  const commits = await logCommits(git, COMMIT_FORMAT, flags, input)
  // Left with no revision, git shows HEAD.
  return commits.filter(({ sha }) => ids.some((id) => sha.startsWith(id)))
}

export async function commitDetails(git: Git, sha: string): Promise<CommitDetails> {
  const flags = ['-1', '-z', '--numstat', '--no-renames', '-m', '--first-parent']
  const format = `--format=${AUTHORED_FORMAT}%x00%b`
  const revision = ['--ignore-missing', '--end-of-options', `${sha}^{commit}`, '--']
  const stdout = await runGit(git, ['log', ...flags, format, ...revision])
  const [header, body = '', ...stats] = stdout.split('\0')
  if (!header) throw new BatonError('not-found', `${git.folder} has no commit ${sha}.`)
  const counts = parseNumstat(stats.join('\0').trimStart())
  const files = [...counts].map(([path, { isBinary, ...lines }]) =>
    isBinary ? { path, added: null, removed: null } : { path, ...lines },
  )
  return { ...parseCommit(header), body: body.trim(), files }
}

/** The last commit on HEAD that changed a path. For one never committed, it walks all history. */
export async function lastChangeTo(git: Git, relativePath: string): Promise<Commit | null> {
  const args = ['-1', '--ignore-missing', 'HEAD', '--', literal(relativePath)]
  return (await logCommits(git, COMMIT_FORMAT, args))[0] ?? null
}

export const lastCommitTimeMs = async (git: Git, relativePath: string): Promise<number | null> =>
  (await lastChangeTo(git, relativePath))?.at || null

const LATEST_COMMITS = 10

/** HEAD's ten newest commits, with ids as short as git would print them. */
export async function latestCommits(git: Git): Promise<(Commit & { shortSha: string })[]> {
  const flags = ['-z', `--max-count=${LATEST_COMMITS}`, `--format=%h ${COMMIT_FORMAT}`]
  const stdout = await runGit(git, ['log', ...flags, '--ignore-missing', 'HEAD', '--'])
  const lines = [...stdout.matchAll(/(\w+) ([^\0]*)/g)]
  return lines.map(([, shortSha = '', commit = '']) => ({ shortSha, ...parseCommit(commit) }))
}

/** Whether a message in the history of `tip` names this pull request. */
export async function mentionsPullRequest(git: Git, tip: string, pr: number): Promise<boolean> {
  return (await runGit(git, ['rev-list', '-1', '-E', `--grep=#${pr}([^0-9]|$)`, tip, '--'])) !== ''
}

/** Who wrote the commit on HEAD that added a file. Null if none did. */
export async function authorWhoAdded(git: Git, relativePath: string): Promise<GitIdentity | null> {
  const flags = ['-1', '--diff-filter=A', '--format=%an%x00%ae', '--ignore-missing']
  const stdout = await runGit(git, ['log', ...flags, 'HEAD', '--', literal(relativePath)])
  const [name, email] = stdout.trim().split('\0')
  return name && email ? { name, email } : null
}
