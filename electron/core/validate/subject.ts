import type { HandoffContent } from '../../../shared/models/handoff'
import type { Snapshot } from '../archive/record-kinds'

/** One version of a handoff, and where to check it. */
export interface Subject {
  content: HandoffContent
  text: string
  /** Recognises this version among the file's committed contents. */
  isThisVersion: (bytes: Buffer) => boolean
  /** Absolute. */
  path: string
  /** Any folder of the worktree. Null if the handoff belongs to none. */
  worktree: string | null
  /** When the file was written, if this version is the one on disk. */
  modifiedAtMs: number | null
  snapshot: Snapshot | null
}
