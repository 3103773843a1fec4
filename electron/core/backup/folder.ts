// What a backup and an import share: the other archive, and the merge with its progress.
import memoize from 'memoize'
import { BatonError } from '../../../shared/errors'
import type { Progress } from '../../../shared/models/status'
import { adoptCopies } from '../archive/adopt'
import { isSound } from '../archive/connect'
import { allCopies } from '../archive/copies'
import { mergeArchive, type Merged, type MergePlan } from '../archive/merge'
import { type Archive, openArchive } from '../archive/open'
import { owedWork } from '../archive/record-kinds'
import { restoreDatabase } from '../archive/restore-database'
import type { Context } from '../context'
import { trackProgress } from '../ingest/progress'
import { isExcludedFolder } from '../projects/exclusions'
import { absolutePath } from '../projects/given-paths'
import { transcriptRoots } from '../sources/roots'
import { realPathOrNull } from '../system/canonical-path'
import { relativeInside } from '../system/files'

export function backupFolder(context: Context, given: string): string {
  const folder = absolutePath(context, given)
  const { dataDir } = context.places
  const isOwn = [dataDir, realPathOrNull(dataDir) ?? dataDir].some(
    (own) => relativeInside(own, realPathOrNull(folder) ?? folder) !== null,
  )
  if (!isOwn) return folder
  const message = `${folder} is in Baton's own folder. A backup belongs outside it, best on another disk.`
  throw new BatonError('refused', message, { path: folder })
}

/** Its database is checked, and restored if need be, as that of Baton's own archive is. */
export async function withOtherArchive<Result>(
  context: Context,
  { folder, copiesDir }: { folder: string; copiesDir: string },
  use: (other: Archive) => Promise<Result>,
): Promise<Result> {
  const open = (): Archive => openArchive(folder, { copiesDir, isShared: false })
  let other = open()
  try {
    if (!isSound(other.path)) {
      other.close()
      restoreDatabase(other)
      other = open()
    }
    if (owedWork.get(other, 'adopt')) {
      const roots = transcriptRoots(context).map(({ root }) => root)
      await adoptCopies(other, roots, context.clock())
      await other.write(() => owedWork.remove(other, 'adopt'))
    }
    return await use(other)
  } finally {
    other.close()
  }
}

export function mergeWithProgress(
  context: Context,
  stage: Progress['stage'],
  plan: Pick<MergePlan, 'from' | 'to' | 'renameProject' | 'recordRule'>,
): Promise<Merged> {
  const copies = allCopies(plan.from)
  const totalBytes = copies.reduce((sum, { size }) => sum + size, 0)
  const progress = trackProgress(context, stage, totalBytes, copies.length)
  return mergeArchive({
    ...plan,
    nowMs: context.clock(),
    signal: context.signal,
    isExcluded: memoize((folder: string) => isExcludedFolder(context, folder)),
    onCopy: ({ size }) => progress.add({ bytes: size, files: 1 }),
  }).finally(progress.end)
}
