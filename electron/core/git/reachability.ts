import { latestCommits } from './commits'
import { describeObjects } from './objects'
import type { Git } from './open'
import { runGit } from './runner'

async function listRevisions(git: Git, args: string[], input = ''): Promise<string[]> {
  return (await runGit(git, ['rev-list', ...args, '--'], { input })).split('\n').filter(Boolean)
}

const notAfter = (atMs: number): string => `--min-age=${Math.floor(atMs / 1000)}`

/** The commits that these have and `tip` lacks, themselves included. All are full ids. */
export async function commitsOutside(
  git: Git,
  commits: readonly string[],
  tip: string,
): Promise<Set<string>> {
  return new Set(await listRevisions(git, ['--stdin'], [...commits, `^${tip}`, ''].join('\n')))
}

/** What `tip` has and `upstream` lacks, without merges, in the order in which to apply them. */
export function commitsToReplay(git: Git, tip: string, upstream: string | null): Promise<string[]> {
  const range = upstream === null ? tip : `${upstream}..${tip}`
  return listRevisions(git, ['--reverse', '--topo-order', '--no-merges', range])
}

/** Where `tip` stood at a time, by the dates of its first parents. */
export async function commitAt(git: Git, tip: string, atMs: number): Promise<string | null> {
  return (await listRevisions(git, ['-1', '--first-parent', notAfter(atMs), tip]))[0] ?? null
}

/** HEAD's newest commit up to a time. Unlike `commitAt`, it may be from a branch that was merged later. */
export async function newestCommitBefore(git: Git, atMs: number): Promise<string | null> {
  return (await listRevisions(git, ['-1', notAfter(atMs), 'HEAD']))[0] ?? null
}

/** Null before the first commit. */
export async function oldestCommit(git: Git): Promise<string | null> {
  return (await listRevisions(git, ['--max-parents=0', '--ignore-missing', 'HEAD'])).at(-1) ?? null
}

/** HEAD's commits that were made in a later second. */
export async function countCommitsSince(git: Git, atMs: number): Promise<number> {
  // Mostly the latest commits tell, which other steps ask for too.
  const newerCount = (await latestCommits(git)).findIndex(({ at }) => at <= atMs)
  if (newerCount >= 0) return newerCount
  const since = `--max-age=${Math.floor(atMs / 1000) + 1}`
  return Number((await listRevisions(git, ['--count', since, 'HEAD']))[0])
}

/** The commits of a local branch that no remote had when it was last fetched or pushed to. */
export async function countUnpushedCommits(git: Git, branch: string): Promise<number> {
  const range = ['--ignore-missing', `refs/heads/${branch}`, '--not', '--remotes']
  return Number((await listRevisions(git, ['--count', ...range]))[0])
}

export async function hasUnpushedCommits(git: Git): Promise<boolean> {
  return (await listRevisions(git, ['-1', 'HEAD', '--not', '--remotes'])).length > 0
}

export async function mergeBase(git: Git, one: string, other: string): Promise<string | null> {
  // Exit code 1 means that the histories are unrelated.
  const stdout = await runGit(git, ['merge-base', one, other], { accept: [0, 1] })
  return stdout.trim() || null
}

/** `older` is a full id. A commit counts as its own ancestor. */
export const isAncestor = async (git: Git, older: string, newer: string): Promise<boolean> =>
  older === newer || (await mergeBase(git, older, newer)) === older

export interface HeadRelation {
  /** The full id, or null if the repository has no such commit. */
  commit: string | null
  /** `diverged` covers every commit that HEAD does not contain, a later one included. */
  relation: 'same' | 'ancestor' | 'diverged' | 'missing'
  /** Commits that HEAD has and the commit lacks. Null when it is missing. */
  commitsSince: number | null
}

export async function headRelation(git: Git, commit: string): Promise<HeadRelation> {
  const name = `${commit}^{commit}`
  const found = await describeObjects(git, [name, 'HEAD'])
  const [sha, head] = [found.get(name)?.id, found.get('HEAD')?.id]
  if (!sha) return { commit: null, relation: 'missing', commitsSince: null }
  if (!head) return { commit: sha, relation: 'diverged', commitsSince: 0 }
  if (sha === head) return { commit: sha, relation: 'same', commitsSince: 0 }
  const [counts = ''] = await listRevisions(git, ['--count', '--left-right', `${sha}...${head}`])
  const [lacking, commitsSince = 0] = counts.split('\t').map(Number)
  return { commit: sha, relation: lacking === 0 ? 'ancestor' : 'diverged', commitsSince }
}

/** False too for a commit that the repository does not have. */
export async function headContains(git: Git, commit: string): Promise<boolean> {
  return ['same', 'ancestor'].includes((await headRelation(git, commit)).relation)
}
