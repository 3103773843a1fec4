import type { HandoffId } from '../../../../shared/models/basics'
import { snapshots } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { handoffById, versionsOf } from '../../db/handoffs'
import { isExcludedProject } from '../../projects/exclusions'
import { gitFoldersOf } from '../../projects/repository'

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
