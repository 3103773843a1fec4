// Which commit a line or a file comes from, and what that commit changed.
import { parsePatch } from 'diff'
import { BatonError } from '../../../shared/errors'
import type { Commit } from './commits'
import { literal } from './guards'
import { LACKS_CONTENT } from './objects'
import type { Git } from './open'
import { COMMIT_FORMAT, parseCommit } from './raw-log'
import { runGit } from './runner'
import { parseNumstat } from './tree-diff'

export interface FileDelta {
  path: string
  /** By their numbers in the new file. */
  added: Map<number, string>
  removed: string[]
}

export interface CommitDelta {
  /** Its `at` is when it was first written, which a rebase leaves alone. */
  commit: Commit
  /** When it got its present id. */
  committedMs: number
  files: FileDelta[]
}

/** Lock files and vendored code are nobody's writing, and their diffs can be huge. */
const MOST_LINES_IN_FILE = 5000
const MOST_FILES = 200
const DELTA_FLAGS = [
  '--unified=0',
  '--ignore-all-space',
  '-M',
  '--src-prefix=a/',
  '--dst-prefix=b/',
]

/**
 * With `only`, of that file alone. A merge is compared with its first parent. Files whose contents a
 * partial clone lacks are left out.
 */
export async function readCommitDelta(git: Git, id: string, only?: string): Promise<CommitDelta> {
  const revision = ['--ignore-missing', '--end-of-options', `${id}^{commit}`, '--']
  const header = await runGit(git, ['log', '-1', `--format=%at%x00${COMMIT_FORMAT}`, ...revision])
  const [writtenSeconds, record] = header.trimEnd().split('\0')
  if (!record) throw new BatonError('not-found', `${git.folder} has no commit ${id}.`)
  const commit = parseCommit(record)
  const log = ['log', '-1', '--format=', '-m', '--first-parent']
  const compare = (flags: string[], paths: string[]): Promise<string> =>
    runGit(git, [...log, ...flags, commit.sha, '--', ...paths.map(literal)], {
      acceptIf: LACKS_CONTENT,
    })
  const paths = only
    ? [only]
    : [...parseNumstat(await compare(['-z', '--numstat', '--no-renames'], []))]
        .filter(([, { added, removed }]) => added + removed <= MOST_LINES_IN_FILE)
        .map(([path]) => path)
        .slice(0, MOST_FILES)
  return {
    commit: { ...commit, at: Number(writtenSeconds) * 1000 },
    committedMs: commit.at,
    files: paths.length > 0 ? parseDeltas(await compare(['-p', ...DELTA_FLAGS], paths)) : [],
  }
}

/** How a file differs from HEAD. Undefined if it does not, or is not tracked. */
export async function readWorkingDelta(git: Git, path: string): Promise<FileDelta | undefined> {
  return parseDeltas(await runGit(git, ['diff', ...DELTA_FLAGS, 'HEAD', '--', literal(path)]))[0]
}

function parseDeltas(patch: string): FileDelta[] {
  return parsePatch(patch).flatMap(({ oldFileName, newFileName, hunks }) => {
    const name = newFileName === '/dev/null' ? oldFileName : newFileName
    if (name === undefined) return []
    const delta: FileDelta = { path: name.slice('a/'.length), added: new Map(), removed: [] }
    for (const { newStart, lines } of hunks) {
      let number = newStart
      for (const line of lines) {
        if (line.startsWith('-')) delta.removed.push(line.slice(1))
        else if (line.startsWith('+')) delta.added.set(number++, line.slice(1))
        else if (line.startsWith(' ')) number++
      }
    }
    return delta
  })
}

/** Where a line of a working file was committed, through renames and changes of white space. */
export async function blameLine(
  git: Git,
  path: string,
  line: number,
): Promise<{ sha: string; path: string; line: number } | null> {
  const flags = ['--porcelain', '-w', '--ignore-revs-file=', `-L${line},${line}`]
  const stdout = await runGit(git, ['blame', ...flags, '--', path], { acceptIf: /no such path/ })
  const [sha = '', number] = stdout.split(' ', 2)
  if (/^0*$/.test(sha)) return null
  // Git quotes a name with unusual characters.
  return { sha, path: /^filename ([^"].*)$/m.exec(stdout)?.[1] ?? path, line: Number(number) }
}
