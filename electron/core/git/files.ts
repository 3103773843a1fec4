import { groupBy } from '../../../shared/group-by'
import { literal } from './guards'
import { LACKS_CONTENT } from './objects'
import { type Git, GitError } from './open'
import { runGit } from './runner'

/** Every path in the index, whether or not it is still on disk. */
export async function trackedFiles(git: Git): Promise<string[]> {
  const stdout = await runGit(git, ['ls-files', '-z'])
  // A file with a conflict is listed once for each side.
  return stdout.split('\0').filter((path, index, paths) => path && path !== paths[index - 1])
}

export interface IndexEntry {
  path: string
  /** A blob's, or for a submodule a commit's. */
  id: string
  isSubmodule: boolean
  /** Git does not look for it on disk, as outside a sparse checkout's cone. */
  isSkipped: boolean
}

export async function indexEntries(git: Git): Promise<IndexEntry[]> {
  const stdout = await runGit(git, ['ls-files', '-z', '-t', '--stage'])
  return [...stdout.matchAll(/(\S) (\d+) (\w+) \d\t([^\0]+)\0/g)].map(
    ([, tag, mode, id = '', path = '']) => ({
      path,
      id,
      isSubmodule: mode === '160000',
      isSkipped: tag === 'S',
    }),
  )
}

/** Whether the index has this path. */
export async function isTracked(git: Git, relativePath: string): Promise<boolean> {
  return (await runGit(git, ['ls-files', '--', literal(relativePath)])) !== ''
}

/** Those of the paths that the ignore rules match. They need not exist. */
export async function ignoredPaths(git: Git, paths: readonly string[]): Promise<Set<string>> {
  const input = paths.map((path) => `./${path}\0`).join('')
  // Exit code 1 means none. At a path beyond a symbolic link git stops with 128, keeping its answers so far.
  const stdout = await runGit(git, ['check-ignore', '--no-index', '-z', '--stdin'], {
    input,
    accept: [0, 1, 128],
  })
  return new Set(stdout.split('\0').flatMap((path) => path.slice('./'.length) || []))
}

/** For each word, the tracked text files that have it. Words are letters, digits, `_`, `-`. */
export async function filesWithWords(
  git: Git,
  words: readonly string[],
  place: 'disk' | 'index' = 'disk',
): Promise<Map<string, Set<string>>> {
  const files = new Map(words.map((word) => [word, new Set<string>()]))
  if (words.length === 0) return files
  const grep = (syntax: string[], input: string): Promise<string> => {
    const flags = ['-I', '-z', '--only-matching', '--no-line-number', ...syntax, '-f', '-']
    const args = ['grep', ...(place === 'index' ? ['--cached'] : []), ...flags]
    return runGit(git, args, { input, accept: [0, 1], acceptIf: LACKS_CONTENT })
  }
  // One Perl pattern reads each file once, where fixed strings read it once for each word.
  // Grouped by their first letter, few of the words are tried at each place.
  const longestFirst = words.toSorted((a, b) => b.length - a.length)
  const groups = [...groupBy(longestFirst, (word) => word.charAt(0))].map(
    ([first, group]) => `${first}(?:${group.map((word) => word.slice(1)).join('|')})`,
  )
  const output = await grep(['-P'], `\\b(?:${groups.join('|')})\\b`).catch((error: unknown) => {
    if (!(error instanceof GitError && error.message.includes('PCRE'))) throw error
    return grep(['-F', '-w'], words.join('\n'))
  })
  for (const line of output.split('\n')) {
    const [path = '', word = ''] = line.split('\0')
    files.get(word)?.add(path)
  }
  return files
}
