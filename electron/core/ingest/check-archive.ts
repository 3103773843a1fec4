import type { Warning } from '../../../shared/models/basics'
import { removeDamagedBackups } from '../archive/backups'
import { checkCopy, isDue, mendCopy } from '../archive/check-copy'
import { damagedDatabase, isSound } from '../archive/connect'
import { allCopies, type Copy, copyById, pathOf, storedFileOf } from '../archive/copies'
import type { Context } from '../context'
import { setProblems } from '../db/warnings'
import { openFile } from '../system/byte-source'
import { isMalformed } from '../system/database'
import { causeOf, statOrNull } from '../system/files'
import { trackProgress } from './progress'

const SHOWN_FROM_BYTES = 16 * 1024 * 1024

/** Throws if the database is damaged, upon which the core restores it and starts the work again. */
export function checkDatabase({ archive, places }: Context): void {
  if (!isSound(archive.path)) throw damagedDatabase(archive.path)
  removeDamagedBackups(places.archiveDir)
}

/** Reads copies through, and makes a damaged one again from its original. */
export async function checkCopies(context: Context, which: 'due' | 'all'): Promise<void> {
  const { archive, clock, signal } = context
  const copies = allCopies(archive).filter(
    (copy) => which === 'all' || isDue(archive, copy, clock()),
  )
  const totalBytes = copies.reduce((sum, { size }) => sum + size, 0)
  const isShown =
    totalBytes >= SHOWN_FROM_BYTES && (which === 'all' || !context.activity.isWatching)
  const progress = isShown ? trackProgress(context, 'checking', totalBytes, copies.length) : null
  const problems: Warning[] = []
  try {
    for (const { id, size } of copies) {
      signal.throwIfAborted()
      const copy = copyById(archive, id)
      const problem = copy && (await checkAndMend(context, copy))
      if (problem) problems.push({ path: storedFileOf(archive, copy), message: problem })
      progress?.add({ bytes: size, files: 1 })
    }
  } finally {
    progress?.end()
  }
  if (await setProblems(context.mirror, 'checks of copies', problems)) context.changed('status')
}

/** Returns what kept it from that. Damage that stays is recorded with the copy. */
async function checkAndMend({ archive, clock }: Context, copy: Copy): Promise<string | null> {
  try {
    const damaged = (await checkCopy(archive, copy, clock()))
      ? undefined
      : copyById(archive, copy.id)
    if (!damaged?.damagedBytes || !statOrNull(pathOf(copy))?.isFile()) return null
    const original = openFile(pathOf(copy))
    await mendCopy(archive, damaged, original).finally(original.close)
    return null
  } catch (error) {
    if (isMalformed(error)) throw error
    return `Cannot be checked or mended: ${causeOf(error)}.`
  }
}
