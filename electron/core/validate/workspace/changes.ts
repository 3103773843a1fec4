import { describeObjects } from '../../git/objects'
import { diffTrees } from '../../git/tree-diff'
import { Source } from '../source/source'
import { mostSimilar } from './similar'
import type { Repository } from './repository'
import type { WorkingTree } from './working-tree'

/** How the working tree differs from a commit. */
export interface Changes {
  commit: string
  /** Every path that differs, with its blob in the commit: null if it was not there. */
  oldBlobs: Map<string, string | null>
  /** New paths by old path. */
  renames: Map<string, string>
  /** The commit's content of a path that differs. */
  readOld: (path: string) => Promise<Source | null>
}

const MAX_PAIRED_FILES = 50

/** Built from trees and status, since `git diff COMMIT` lists files that were merely touched. */
export async function changesSince(
  commit: string,
  tree: WorkingTree,
  repository: Repository,
): Promise<Changes> {
  const { git, status } = repository
  const [committed, blobs] = await Promise.all([
    status.head === null || status.head === commit ? [] : diffTrees(git, commit, status.head),
    describeObjects(
      git,
      [...tree.uncommitted].map((path) => `${commit}:${path}`),
    ),
  ])
  const oldBlobs = new Map<string, string | null>()
  for (const { path, renamedFrom, oldBlob } of committed) {
    oldBlobs.set(path, null).set(renamedFrom ?? path, oldBlob)
  }
  const changedTwice = [...tree.uncommitted].filter((path) => oldBlobs.has(path))
  for (const path of tree.uncommitted) {
    const blob = blobs.get(`${commit}:${path}`)?.id ?? null
    if (blob !== null || tree.paths.has(path)) oldBlobs.set(path, blob)
    else oldBlobs.delete(path)
  }

  const readOld: Changes['readOld'] = async (path) => {
    const blob = oldBlobs.get(path)
    return blob
      ? ((await repository.readBlob(blob, path)) ?? new Source(path, '', 'too-large'))
      : null
  }
  await Promise.all(
    changedTwice.map(async (path) => {
      const old = await readOld(path)
      if (old && !old.opaque && old.text === tree.read(path)?.text) oldBlobs.delete(path)
    }),
  )

  const steps = new Map(
    [...committed, ...status.files].flatMap(({ path, renamedFrom }) =>
      renamedFrom === null ? [] : [[renamedFrom, path] as const],
    ),
  )
  const changes = { commit, oldBlobs, renames: new Map<string, string>(), readOld }
  await pairRenames(changes, steps, tree)
  return changes
}

/** Follows git's renames to the working tree, and finds those not yet staged, which git cannot see. */
async function pairRenames(
  { oldBlobs, renames, readOld }: Changes,
  steps: Map<string, string>,
  tree: WorkingTree,
): Promise<void> {
  const added = new Set([...oldBlobs].flatMap(([path, blob]) => (blob === null ? path : [])))
  const unpaired: string[] = []
  for (const [path, blob] of oldBlobs) {
    if (blob === null || tree.paths.has(path)) continue
    const first = steps.get(path) ?? path
    const last = steps.get(first) ?? first
    if (added.delete(last)) renames.set(path, last)
    else if (tree.uncommitted.has(last)) unpaired.push(path)
  }
  for (const old of await Promise.all(unpaired.slice(0, MAX_PAIRED_FILES).map(readOld))) {
    const successor =
      old &&
      mostSimilar(
        old,
        [...added].filter((path) => tree.uncommitted.has(path)),
        tree,
      )
    if (!successor) continue
    added.delete(successor)
    renames.set(old.path, successor)
  }
}
