import { tryOrNull } from '../../../../shared/errors'
import type { HandoffId } from '../../../../shared/models/basics'
import { screenedSnapshots, type Snapshot, snapshots } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { handoffById, versionsOf } from '../../db/handoffs'
import { isExcludedProject } from '../../projects/exclusions'
import { gitFoldersOf } from '../../projects/repository'
import { oweScrub, scrub } from '../scrub'

/** A version that is older when Baton first sees it was not seen being written. */
const FRESH_MS = 60 * 60_000
/** Some tools rewrite their handoff after every turn. */
const KEPT_PER_FILE = 5

/** Records what is uncommitted as a version is written, so that its loss can be shown later. */
export async function keepSnapshot(context: Context, id: HandoffId): Promise<void> {
  const { archive, mirror, settings, signal } = context
  const version = handoffById(mirror, id)
  if (!version?.worktree || !settings.keepCopies || !gitFoldersOf(version.worktree)) return
  const { worktree, project, path, seenMs } = version
  // File times come from the system's clock, whatever Baton's own is set to.
  if (Date.now() - seenMs > FRESH_MS || snapshots.get(archive, id)) return
  const { GitError } = await import('../../git/open')
  const { takeSnapshot } = await import('../../validate/snapshot')
  try {
    const snapshot = await takeSnapshot(worktree, seenMs, { signal })
    await archive.write(() => {
      for (const old of versionsOf(mirror, path).slice(KEPT_PER_FILE))
        snapshots.remove(archive, old.id)
      if (!isExcludedProject(context, project)) snapshots.put(archive, id, snapshot, { project })
    })
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    context.log.error(`No snapshot for ${path}`, error)
  }
}

/** Takes `.env` files and keys out of the snapshots that an earlier release stored. Runs once. */
export async function screenSnapshots(context: Context): Promise<void> {
  const { archive } = context
  if (screenedSnapshots.get(archive, 'all') || snapshots.keys(archive).length === 0) return
  const { isPrivateFile } = await import('../../secrets/private-files')
  const isPrivate = (file: Snapshot['files'][number]): boolean =>
    file.kind === 'text' && isPrivateFile(file.path, file.text)

  const hasRemoved = await archive.write(() => {
    const changed = snapshots.keys(archive).filter((id) => {
      // A damaged one is reported when its handoff is checked.
      const snapshot = tryOrNull(() => snapshots.get(archive, id))
      if (!snapshot?.files.some(isPrivate)) return false
      const files = snapshot.files.map((file) =>
        isPrivate(file) ? { kind: 'unkept' as const, path: file.path } : file,
      )
      snapshots.update(archive, id, { ...snapshot, files })
      return true
    })
    screenedSnapshots.put(archive, 'all', true)
    if (changed.length > 0) oweScrub(context)
    return changed.length > 0
  })
  if (hasRemoved) await scrub(context)
}
