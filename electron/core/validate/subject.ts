import type { HandoffContent } from '../../../shared/models/handoff'
import type { Sighting, Snapshot } from '../archive/record-kinds'

/** What Baton knows of one version besides its text. */
export interface VersionRecord {
  /** Recognises this version among the file's committed contents. */
  isThisVersion: (bytes: Buffer) => boolean
  snapshot: Snapshot | null
  sighting?: Sighting | undefined
}

/** One version of a handoff, and where to check it. */
export interface Subject extends VersionRecord {
  content: HandoffContent
  text: string
  /** Absolute. */
  path: string
  /** Any folder of the worktree. Null if the handoff belongs to none. */
  worktree: string | null
  /** When the file was written, if this version is the one on disk. */
  modifiedAtMs: number | null
  /** It is checked before it is written, so no commit has it. */
  isUnsaved?: true
  /** The versions of the file that Baton saw before this one, oldest first. */
  seenBefore?: (VersionRecord & { sighting: Sighting })[]
}

/** When this version was saved. A checkout or a copy changes the file's time, but not a sighting's. */
export const savedAtMs = ({ sighting, modifiedAtMs }: Subject): number | null =>
  sighting?.savedMs ?? modifiedAtMs
