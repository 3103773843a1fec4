import {
  keptVersionIds,
  keptWriters,
  showableVersionIds,
  versionsStamp,
} from '../../archive/versions'
import type { Context } from '../../context'
import {
  handoffById,
  handoffIds,
  removeHandoffs,
  replacedVersions,
  setWriter,
  teamHandoffIds,
} from '../../db/handoffs'
import { archiveStamp, forgetImports, saveArchiveStamp } from '../../db/repositories'

/**
 * Shows what the archive has and the mirror lacks, as after a rebuild or an interrupted write.
 * Unless `isThorough`, it compares the two only after the archive has changed.
 */
export async function syncKeptVersions(context: Context, isThorough: boolean): Promise<boolean> {
  const { archive, mirror, settings } = context
  const hasDropped = !settings.keepCopies && (await dropReplacedVersions(context))
  const stamp = `${versionsStamp(archive)} ${String(settings.keepCopies)}`
  const isKnown = stamp === archiveStamp(mirror)
  if (isKnown && !isThorough) return hasDropped
  if (settings.keepCopies) await keepShownVersions(context)
  const hasRestored = await restoreVersions(context)
  if (!isKnown) await mirror.write(() => saveArchiveStamp(mirror, stamp))
  return hasDropped || hasRestored
}

/** Those that were read while copies were off, or that a restored archive has lost. */
async function keepShownVersions(context: Context): Promise<void> {
  const { archive, mirror } = context
  const kept = new Set(keptVersionIds(archive))
  const ofTeams = new Set(teamHandoffIds(mirror))
  const unkept = handoffIds(mirror).filter((id) => !kept.has(id) && !ofTeams.has(id))
  if (unkept.length === 0) return
  const { keepShownVersion } = await import('./versions')
  for (const id of unkept) await keepShownVersion(context, id)
}

async function restoreVersions(context: Context): Promise<boolean> {
  const { archive, mirror, settings } = context
  const shown = new Set(handoffIds(mirror))
  let hasChanged = false
  for (const id of showableVersionIds(archive, settings.keepCopies)) {
    if (shown.has(id)) continue
    const { showKeptVersion } = await import('./versions')
    if (await showKeptVersion(context, id)) hasChanged = true
  }

  // The archive learns a version's writer first, and the process may have died in between.
  for (const { id, sessionId } of keptWriters(archive)) {
    if (handoffById(mirror, id)?.sessionId !== null) continue
    await mirror.write(() => setWriter(mirror, id, sessionId))
    hasChanged = true
  }
  return hasChanged
}

/** With copies off, the mirror must not be the copy. */
async function dropReplacedVersions({ mirror }: Context): Promise<boolean> {
  const replaced = replacedVersions(mirror)
  if (replaced.length === 0) return false
  await mirror.write(() => {
    removeHandoffs(mirror, replaced)
    forgetImports(mirror)
  })
  return true
}
