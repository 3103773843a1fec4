import { BatonError } from '../../../../shared/errors'
import { sightings } from '../../archive/record-kinds'
import type { Context } from '../../context'
import type { HandoffBody } from '../../db/handoffs'
import { TRAITS } from '../../dialects/traits'
import { resolveCommit } from '../../git/objects'
import { openGit } from '../../git/open'
import { isExcludedProject } from '../../projects/exclusions'
import { gitFoldersOf, historyFiles, historyStamp } from '../../projects/repository'
import { createStampedCache } from '../../validate/cache'
import { lineMarks } from '../../validate/line-marks'

const KEPT_PER_FILE = 10
/** A command waits for this, and git has only one file to read. */
const HEAD_TIMEOUT_MS = 5000

/** A first scan finds many handoffs in one worktree, and asks git once for all of them. */
const heads = createStampedCache<string | null>(20)

interface SeenVersion extends HandoffBody {
  id: string
  path: string
  project: string | null
  worktree: string | null
  savedMs: number
}

/**
 * Records where HEAD is when a version is first seen on disk, so that committing the file later does
 * not move its base. `listUncommitted` is for a caller that keeps no snapshot.
 */
export async function noteSighting(
  context: Context,
  { id, path, project, worktree, savedMs, content, text }: SeenVersion,
  listUncommitted?: (worktree: string) => Promise<string[]>,
): Promise<void> {
  const { archive, signal } = context
  const isNoted = (): boolean => sightings.get(archive, path)?.some((one) => one.id === id) === true
  if (worktree === null || TRAITS[content.dialect].isAboutOtherRepository) return
  if (!gitFoldersOf(worktree) || isNoted()) return
  try {
    const head = await heads(worktree, historyStamp(historyFiles([worktree])), () =>
      resolveCommit(openGit(worktree, { signal, timeoutMs: HEAD_TIMEOUT_MS }), 'HEAD'),
    )
    if (head === null) return
    const { commit, writtenAt, hasTimeOfDay } = content
    const sighting = {
      id,
      head,
      savedMs,
      stated: { commit, writtenAt, hasTimeOfDay },
      lines: lineMarks(text),
      uncommitted: (await listUncommitted?.(worktree)) ?? null,
    }
    await archive.write(() => {
      if (isNoted() || isExcludedProject(context, project)) return
      const all = [...(sightings.get(archive, path) ?? []), sighting]
      // The oldest stays, since the lines of a file that only grows go back to it.
      all.splice(1, all.length - KEPT_PER_FILE)
      sightings.put(archive, path, all, { project })
    })
  } catch (error) {
    // A full disk or a failing git must not keep a handoff from being read or validated.
    if (!(error instanceof BatonError)) throw error
    context.log.error(`No base recorded for ${path}`, error)
  }
}
