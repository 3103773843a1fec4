// Which handoff is current. The tray, the window, the command, hooks and MCP all ask here.
import { DAY_MS, MINUTE_MS } from '../../../shared/time'
import type { Context } from '../context'
import { type HandoffBody, handoffBody, type HandoffRow, handoffsInWorktree } from '../db/handoffs'
import type { Mirror } from '../db/open'
import { TRAITS } from '../dialects/traits'
import {
  datesOfVersion,
  handoffBytes,
  looksLikeHandoff,
  parseHandoff,
} from '../ingest/handoffs/read-file'
import { type Candidate, handoffCandidates } from './candidates'

/** Before the first scan, at most this many files are parsed to find the newest. */
const MOST_PARSED = 100

type Dates = Pick<HandoffRow, 'dialect' | 'writtenMs' | 'hasTimeOfDay' | 'seenMs'>

export interface CurrentHandoff extends Dates, HandoffBody {
  file: string
  /** Missing while the mirror does not have this content yet. */
  version: HandoffRow | undefined
  /** The user named the file, or it lies in a folder of their own. */
  isTrusted: boolean
}

/**
 * When a handoff was written. Its stated date counts, since a checkout changes the file's time. The
 * file's time counts where it is only more exact, and where the stated one lies after it, as a typo may.
 */
export function handoffTimeMs({ dialect, writtenMs, hasTimeOfDay, seenMs }: Dates): number {
  const isSavedLater = seenMs - writtenMs >= (hasTimeOfDay ? MINUTE_MS : DAY_MS)
  return isSavedLater && !TRAITS[dialect].isDatedByFile ? writtenMs : seenMs
}

const newestFirst = (a: Dates & { file: string }, b: Dates & { file: string }): number =>
  handoffTimeMs(b) - handoffTimeMs(a) || b.seenMs - a.seenMs || (a.file < b.file ? 1 : -1)

/** As of the last refresh, for lists of many projects. */
export const currentIndexedHandoff = (mirror: Mirror, worktree: string): HandoffRow | undefined =>
  handoffsInWorktree(mirror, worktree).sort(newestFirst)[0]

/**
 * As the disk has it now: the newest of the folder's worktree, or of a team about it. Needs no index.
 * Files that were saved before `sinceMs` are not read.
 */
export async function currentHandoff(
  context: Context,
  folder: string,
  sinceMs = -Infinity,
): Promise<CurrentHandoff | null> {
  for await (const candidates of handoffCandidates(context, folder)) {
    let newest: CurrentHandoff | null = null
    let parsedCount = 0
    for (const candidate of candidates.sort((a, b) => b.modifiedMs - a.modifiedMs)) {
      // No handoff was written after it was saved.
      if (candidate.modifiedMs < (newest ? handoffTimeMs(newest) : sinceMs)) break
      if (!candidate.version && ++parsedCount > MOST_PARSED) continue
      const handoff = await readCandidate(context, candidate)
      if (handoff && (!newest || newestFirst(handoff, newest) < 0)) newest = handoff
    }
    if (newest) return newest
  }
  return null
}

/** The indexed version of the current handoff, for callers that have refreshed the mirror. */
export const currentVersion = async (
  context: Context,
  folder: string,
): Promise<HandoffRow | null> => (await currentHandoff(context, folder))?.version ?? null

async function readCandidate(
  context: Context,
  candidate: Candidate,
): Promise<CurrentHandoff | null> {
  const { path: file, version, modifiedMs, isChosen, isTrusted = false } = candidate
  if (version)
    return { ...version, ...handoffBody(context.mirror, version.id), file, version, isTrusted }
  const parsed = await parseHandoff(file, handoffBytes(file))
  if (parsed.kind === 'refused' || !(isChosen || looksLikeHandoff(parsed))) return null
  const { content, text } = parsed
  const dates = {
    dialect: content.dialect,
    seenMs: modifiedMs,
    ...datesOfVersion(content, modifiedMs, 'modified'),
  }
  return { ...dates, content, text, file, version, isTrusted }
}
