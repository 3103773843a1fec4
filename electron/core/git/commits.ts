import { BatonError } from '../../../shared/errors'
import { literal } from './guards'
import type { Git } from './run'

export interface Commit {
  sha: string
  subject: string
  author: string
  /** When it was committed, in milliseconds since the epoch. */
  at: number
}

export interface CommitDetails extends Commit {
  body: string
  /** Counts are 0 for a binary file. A merge is compared with its first parent. */
  files: { path: string; added: number; removed: number }[]
}

export const COMMIT_FORMAT = '%H%x1f%ct%x1f%an%x1f%s'

/** Revisions for local branches and HEAD, which may be unborn. */
export const LOCAL_HISTORY = ['--ignore-missing', '--branches', 'HEAD']

export function parseCommit(record: string): Commit {
  const [sha = '', seconds = '', author = '', subject = ''] = record.split('\x1f')
  return { sha, subject, author, at: Number(seconds) * 1000 }
}

/** By its subject, as git or a conventional commit words it. */
export const isRevert = ({ subject }: Commit): boolean => /^revert\b/i.test(subject)

/** Newest first, over local branches and HEAD. */
export async function recentCommits(git: Git, limit: number): Promise<Commit[]> {
  const flags = ['-z', `--max-count=${limit}`, `--format=${COMMIT_FORMAT}`]
  const { stdout } = await git.run(['log', ...flags, ...LOCAL_HISTORY, '--'])
  return stdout.split('\0').filter(Boolean).map(parseCommit)
}

export async function commitDetails(git: Git, sha: string): Promise<CommitDetails> {
  const flags = [
    '-1',
    '-z',
    '--numstat',
    '--no-renames',
    '-m',
    '--first-parent',
    '--ignore-missing',
  ]
  const format = `--format=${COMMIT_FORMAT}%x00%b`
  const revision = ['--end-of-options', `${sha}^{commit}`, '--']
  const { stdout } = await git.run(['log', ...flags, format, ...revision])
  const [header, body = '', ...stats] = stdout.split('\0')
  if (!header) throw new BatonError('not-found', `${git.folder} has no commit ${sha}.`)
  const files = stats.filter(Boolean).map((stat) => {
    const [added, removed, ...name] = stat.trimStart().split('\t')
    return { path: name.join('\t'), added: Number(added) || 0, removed: Number(removed) || 0 }
  })
  return { ...parseCommit(header), body: body.trim(), files }
}

/** When the last commit that touched the path was made. For a path never committed, it walks all history. */
export async function lastCommitTimeMs(git: Git, relativePath: string): Promise<number | null> {
  const { stdout } = await git.run([
    'log',
    '-1',
    '--format=%ct',
    'HEAD',
    '--',
    literal(relativePath),
  ])
  return Number(stdout) * 1000 || null
}
