import { existsSync } from 'node:fs'
import type { Diff, DiffFile, Patch } from '../../../shared/models/validation'
import type { GitOptions } from '../git/open'
import { countChangedLines, type LineCounts } from '../git/tree-diff'
import { statementsOf } from './checks/statement'
import { itemsOf } from './items'
import { hunksOf } from './source/hunks'
import type { Source } from './source/source'
import type { Subject } from './subject'
import { openWorkspace } from './workspace'
import { openWorkingTree } from './workspace/working-tree'

/** From the base to the working tree. */
export interface OpenDiff extends Diff {
  /** Null for a path that is not in the list. */
  patchOf: (path: string) => Promise<Patch | null>
}

const LARGE_LINES = 500
const PATCH_CONTEXT = 3
/** Past this many uncommitted files, the rest are folded without being read. */
const MAX_COUNTED_FILES = 1000

export async function openDiff(subject: Subject, options: GitOptions = {}): Promise<OpenDiff> {
  const { worktree } = subject
  const workspace =
    worktree !== null && existsSync(worktree)
      ? await openWorkspace(subject, await openWorkingTree(worktree, options))
      : null
  const repository = workspace?.tree.repository
  if (!workspace?.changes || !repository)
    return { from: null, files: [], patchOf: () => Promise.resolve(null) }
  const { tree, changes, isHandoff } = workspace

  const cited = new Set(statementsOf(workspace, itemsOf(subject)).flatMap(({ files }) => files))
  const oldPaths = new Map([...changes.renames].map(([from, to]) => [to, from]))
  const paths = [...changes.oldBlobs.keys()]
    .filter((path) => !isHandoff(path) && !changes.renames.has(path))
    .sort()
  const sidesOf = async (path: string): Promise<[Source | null, Source | null]> => [
    await changes.readOld(oldPaths.get(path) ?? path),
    tree.read(path),
  ]
  const committed = await countChangedLines(
    repository.git,
    changes.commit,
    repository.status.head ?? changes.commit,
  )
  const counted = new Set(
    paths
      .filter((path) => tree.uncommitted.has(path) || tree.submoduleOf(path))
      .slice(0, MAX_COUNTED_FILES),
  )

  const files = await Promise.all(
    paths.map(async (path): Promise<DiffFile> => {
      const renamedFrom = oldPaths.get(path) ?? null
      const isUncommitted = tree.uncommitted.has(path)
      // Git leaves out a file whose line ends alone have changed.
      const ofCommits = isUncommitted
        ? null
        : (committed.get(path) ?? { added: 0, removed: 0, isBinary: false })
      const counts = counted.has(path)
        ? countsOf(patchBetween(...(await sidesOf(path))))
        : ofCommits
      const isLarge = !counts || counts.added + counts.removed > LARGE_LINES
      const existing =
        changes.oldBlobs.get(path) === null
          ? 'added'
          : tree.paths.has(path)
            ? 'modified'
            : 'deleted'
      return {
        path,
        renamedFrom,
        change: renamedFrom === null ? existing : 'renamed',
        added: counts?.added ?? 0,
        removed: counts?.removed ?? 0,
        isCited: cited.has(path) || cited.has(renamedFrom ?? path),
        isUncommitted,
        folded: counts?.isBinary ? 'binary' : isLarge ? 'large' : null,
      }
    }),
  )
  return {
    from: changes.commit,
    files: files.sort((a, b) => Number(b.isCited) - Number(a.isCited)),
    patchOf: async (path) => (paths.includes(path) ? patchBetween(...(await sidesOf(path))) : null),
  }
}

function patchBetween(older: Source | null, newer: Source | null): Patch {
  const omitted = older?.opaque ?? newer?.opaque ?? null
  return {
    omitted,
    hunks: omitted
      ? []
      : hunksOf(older, newer, PATCH_CONTEXT).filter(({ lines }) => lines.length > 0),
  }
}

/** Null for a file too large to count. */
function countsOf({ hunks, omitted }: Patch): LineCounts | null {
  if (omitted === 'too-large') return null
  const lines = hunks.flatMap((hunk) => hunk.lines)
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length
  return { added: count('+'), removed: count('-'), isBinary: omitted === 'binary' }
}
