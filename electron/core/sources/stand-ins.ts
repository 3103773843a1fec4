import { statSync } from 'node:fs'
import {
  type CopySummary,
  latestCopy,
  latestTranscriptCopies,
  pathOf,
  REMAINS_SUFFIX,
} from '../archive/copies'
import { isFileSpoiled } from '../archive/spoiled'
import type { Context } from '../context'
import type { KnownFile } from '../db/files'
import { isGone } from '../system/files'

/** What the archive has of a transcript, to be read when the original is gone or spoiled. */
export interface StandIn extends Pick<
  CopySummary,
  'agent' | 'root' | 'relativePath' | 'size' | 'modifiedMs'
> {
  source: 'archive' | 'mirror'
  stamp: string
  /** Of the original, when it was last copied. */
  copiedStamp: string
  isDamaged: boolean
  hasRemains: boolean
}

/** By the path of the original. */
export function listStandIns({ archive }: Context): Map<string, StandIn> {
  const standIns = new Map<string, StandIn>()
  const copies = latestTranscriptCopies(archive)
  for (const copy of copies.filter(({ role }) => role !== 'remains')) {
    standIns.set(pathOf(copy), {
      ...copy,
      source: 'archive',
      stamp: `copy ${copy.id} ${copy.size}${copy.damagedBytes > 0 ? ' damaged' : ''}`,
      copiedStamp: copy.stamp,
      isDamaged: copy.damagedBytes > 0,
      hasRemains: false,
    })
  }
  for (const remains of copies.filter(({ role }) => role === 'remains')) {
    const place = {
      ...remains,
      relativePath: remains.relativePath.slice(0, -REMAINS_SUFFIX.length),
    }
    const copied = standIns.get(pathOf(place))
    standIns.set(pathOf(place), {
      ...(copied ?? { ...place, source: 'mirror', copiedStamp: '', isDamaged: false }),
      stamp: `${copied?.stamp ?? 'no copy'}, remains ${remains.id} ${remains.size}`,
      hasRemains: true,
    })
  }
  return standIns
}

/** The stamp under which the copy is read in place of a file that a crash spoiled. Null for a sound file. */
export function spoiledStamp(
  { archive }: Context,
  file: { stamp: string; size: number },
  standIn: StandIn,
  known: KnownFile | undefined,
): string | null {
  const isRead = file.stamp === known?.stamp && file.size >= standIn.size
  if (isRead || file.stamp === standIn.copiedStamp) return null
  const stamp = `${standIn.stamp} for ${file.stamp}`
  if (stamp === known?.stamp || file.size === 0) return stamp
  const copy = latestCopy(archive, standIn)
  return copy && isFileSpoiled(archive, copy) ? stamp : null
}

/** Whether the mirror may hold prose of a file that the archive does not. For one whose original is lost. */
export function needsRescue(known: KnownFile, standIn: StandIn | undefined): boolean {
  if (known.source === 'fragments' || known.sessionId === null) return false
  if (known.source === 'transcript') return true
  if (!standIn) return known.size > 0
  if (standIn.isDamaged) return !known.stamp.startsWith(standIn.stamp)
  return !standIn.hasRemains && known.size > standIn.size && !known.path.endsWith('.zst')
}

export function isDeletedOrEmpty(file: string): boolean {
  try {
    return statSync(file).size === 0
  } catch (error) {
    return isGone(error)
  }
}
