import memoize from 'memoize'
import { groupBy } from '../../../../shared/group-by'
import { listCommits, listStashes, listUnmergedCommits } from '../../git/history'
import type { Git } from '../../git/open'
import type { LoggedCommit, RawChange } from '../../git/raw-log'
import { batched } from './batched'
import type { Repository } from './repository'

/** One commit's change to one file. */
export interface Step extends RawChange {
  commit: LoggedCommit
}

/** A content of a file that is kept somewhere other than HEAD. A null blob is its deletion. */
export interface Shelved {
  place: { kind: 'stash' | 'branch'; name: string }
  path: string
  blob: string | null
}

/** Commits around a base, newest first. Each list is read when it is first needed. */
export interface History {
  since: () => Promise<LoggedCommit[]>
  stepsSince: (path: string) => Promise<Step[]>
  /** Among the last commits up to the base: the work that a handoff can be describing. */
  stepsBefore: (path: string) => Promise<Step[]>
  /** Stashes first, then branches with commits that HEAD lacks. */
  shelved: () => Promise<Shelved[]>
}

export const MAX_COMMITS_SINCE = 2000
const MAX_EDITS = 10
const MAX_COMMITS_BACK_FOR_EDITS = 500
const MAX_COMMITS_BEFORE = 40
const MAX_UNMERGED_COMMITS = 300
const MAX_STASHES = 10

export const commitsAfter = (git: Git, after: string | null): Promise<LoggedCommit[]> =>
  listCommits(git, { after, limit: MAX_COMMITS_SINCE })

/** The latest commits of a handoff's file, each with all that it changed. */
export const latestEdits = (git: Git, path: string): Promise<LoggedCommit[]> =>
  listCommits(git, {
    paths: [path],
    limit: MAX_EDITS,
    depth: MAX_COMMITS_BACK_FOR_EDITS,
    isWhole: true,
  })

/** `after` is where the commits since begin; `upTo` is the last commit before. */
export function historyOf(
  repository: Repository | null,
  { after, upTo }: { after: string | null; upTo: string | null },
): History {
  const head = repository?.status.head ?? null
  const git = head === null ? undefined : repository?.git
  const since = memoize(async () => (git && after !== head ? commitsAfter(git, after) : []))
  const sinceByPath = memoize(async () => stepsByPath(await since()))
  const beforeByPath = batched(async (paths) => {
    if (!repository || upTo === null) return new Map<string, Step[]>()
    const range = { tip: upTo, depth: MAX_COMMITS_BEFORE, paths }
    return stepsByPath(await listCommits(repository.git, range))
  })
  const shelved = memoize(async (): Promise<Shelved[]> => {
    if (!git) return []
    const [stashes, unmerged] = await Promise.all([
      listStashes(git, MAX_STASHES),
      listUnmergedCommits(git, MAX_UNMERGED_COMMITS),
    ])
    const places = [
      ...stashes.map(({ name, changes }) => ({ kind: 'stash', name, changes }) as const),
      ...unmerged.map(
        ({ reachedFrom, changes }) => ({ kind: 'branch', name: reachedFrom, changes }) as const,
      ),
    ]
    const newest = new Map<string, Shelved>()
    for (const { changes, ...place } of places) {
      for (const { path, newBlob: blob } of changes) {
        const key = `${place.name}\0${path}`
        if (!newest.has(key)) newest.set(key, { place, path, blob })
      }
    }
    return [...newest.values()]
  })
  return {
    since,
    shelved,
    stepsSince: async (path) => (await sinceByPath()).get(path) ?? [],
    stepsBefore: async (path) => (await beforeByPath(path)) ?? [],
  }
}

function stepsByPath(commits: LoggedCommit[]): Map<string, Step[]> {
  const steps = commits.flatMap((commit) => commit.changes.map((change) => ({ ...change, commit })))
  return groupBy(steps, ({ path }) => path)
}
