import { literal } from './guards'
import { LACKS_CONTENT } from './objects'
import { type Git, isGitRefusal } from './open'
import { parseRawChanges, RAW_FLAGS, type RawChange } from './raw-log'
import { runGit } from './runner'

const MOST_PATH_ARGUMENTS = 50

async function rawDiff(git: Git, command: string, args: string[]): Promise<RawChange[]> {
  return parseRawChanges(await runGit(git, [command, '-r', ...RAW_FLAGS, ...args, '--']))
}

/** Null, for a branch with no commit yet, stands for the empty tree. */
const orEmptyTree = async (git: Git, commit: string | null): Promise<string> =>
  commit ?? (await runGit(git, ['hash-object', '-t', 'tree', '--stdin'])).trim()

/** What differs between two commits, with renames found. */
export function diffTrees(git: Git, older: string, newer: string): Promise<RawChange[]> {
  return rawDiff(git, 'diff-tree', ['-M', older, newer]).catch((error: unknown) => {
    if (!(isGitRefusal(error) && LACKS_CONTENT.test(error.lines.join('\n')))) throw error
    return rawDiff(git, 'diff-tree', ['-M100%', older, newer])
  })
}

/** What differs between two commits, file by file: a rename is a deletion and an addition. */
export const changesBetween = async (
  git: Git,
  older: string | null,
  newer: string,
): Promise<RawChange[]> =>
  rawDiff(git, 'diff-tree', ['--no-renames', await orEmptyTree(git, older), newer])

export const changesInCommit = (git: Git, commit: string): Promise<RawChange[]> =>
  rawDiff(git, 'diff-tree', ['--no-renames', '--root', '--no-commit-id', commit])

export const stagedChanges = async (git: Git, head: string | null): Promise<RawChange[]> =>
  rawDiff(git, 'diff-index', ['--no-renames', '--cached', await orEmptyTree(git, head)])

/** The lines that the next commit would add, each with its `+`. Also of files that git calls binary. */
export async function stagedAdditions(git: Git): Promise<string> {
  const lines = (await runGit(git, ['diff', '--cached', '--unified=0', '--text'])).split('\n')
  return lines.filter((line) => line.startsWith('+')).join('\n')
}

/** Holds each of the paths that differs from HEAD in more than its line endings or mode. */
export async function pathsWithNewContent(git: Git, paths: string[]): Promise<Set<string>> {
  const only = paths.length <= MOST_PATH_ARGUMENTS ? paths.map(literal) : []
  const flags = ['--numstat', '-z', '--no-renames', '--ignore-cr-at-eol']
  const counts = parseNumstat(await runGit(git, ['diff', ...flags, 'HEAD', '--', ...only]))
  const changed = [...counts].filter(([, one]) => one.isBinary || one.added + one.removed > 0)
  return new Set(changed.map(([path]) => path))
}

export interface LineCounts {
  added: number
  removed: number
  isBinary: boolean
}

/** Changed lines between two commits, by each file's newer path. Incomplete if git lacks contents. */
export async function countChangedLines(
  git: Git,
  older: string,
  newer: string,
): Promise<Map<string, LineCounts>> {
  const flags = ['-r', '-M', '-z', '--numstat', '--ignore-cr-at-eol']
  const args = ['diff-tree', ...flags, older, newer, '--']
  return parseNumstat(await runGit(git, args, { acceptIf: LACKS_CONTENT }))
}

/** Reads `--numstat -z`. */
export function parseNumstat(stdout: string): Map<string, LineCounts> {
  const counts = new Map<string, LineCounts>()
  const fields = stdout.split('\0').values()
  for (const field of fields) {
    if (field === '') continue
    const [added, removed, ...name] = field.split('\t')
    // A rename has no name here: its two paths follow as fields of their own.
    const path = name.join('\t') || ([fields.next().value, fields.next().value][1] ?? '')
    counts.set(path, {
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      isBinary: added === '-',
    })
  }
  return counts
}
