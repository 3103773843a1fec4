import { blobAt, describeObjects, resolveCommit } from '../../git/objects'
import { diffTrees } from '../../git/tree-diff'
import { Source } from '../source/source'
import { mostSimilar } from './similar'
import type { Repository } from './repository'
import { underPath } from './submodules'
import type { Submodule, WorkingTree } from './working-tree'

/** How the working tree differs from a commit. */
export interface Changes {
  commit: string
  /** Every path that differs, with its blob in the commit: null if it was not there. */
  oldBlobs: Map<string, string | null>
  /** New paths by old path. */
  renames: Map<string, string>
  /** By path, the commit that each submodule was at. */
  submoduleCommits: Map<string, string>
  /** The commit's content of a path that differs. */
  readOld: (path: string) => Promise<Source | null>
}

const MAX_PAIRED_FILES = 50
const MAX_LOADED_FILES = 5000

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
  const changes: Changes = {
    commit,
    oldBlobs,
    renames: new Map(),
    submoduleCommits: new Map(),
    readOld,
  }
  await Promise.all([...oldBlobs.keys()].slice(0, MAX_LOADED_FILES).map(tree.load))
  await pairRenames(changes, steps, tree)
  for (const submodule of tree.submodules.values())
    await addSubmodule(changes, submodule, await blobAt(git, commit, submodule.path))
  return changes
}

/** `then` is the commit that the submodule was at, if the project had it. */
async function addSubmodule(
  changes: Changes,
  { path: folder, tree }: Submodule,
  then: string | null,
): Promise<void> {
  const { oldBlobs, renames, readOld, submoduleCommits } = changes
  const outer = (path: string): string => `${folder}/${path}`
  if (then === null) {
    for (const path of tree?.paths ?? []) oldBlobs.set(outer(path), null)
    return
  }
  submoduleCommits.set(folder, then)
  if (oldBlobs.has(folder)) oldBlobs.set(folder, then)
  if (!tree?.repository || !(await resolveCommit(tree.repository.git, then))) return
  const inner = await changesSince(then, tree, tree.repository)
  for (const [path, blob] of inner.oldBlobs) oldBlobs.set(outer(path), blob)
  for (const [from, to] of inner.renames) renames.set(outer(from), outer(to))
  changes.readOld = async (path) =>
    path.startsWith(outer(''))
      ? underPath(path, await inner.readOld(path.slice(outer('').length)))
      : readOld(path)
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
