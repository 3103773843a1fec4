import { z } from 'zod'
import { Time } from './basics'

export const Progress = z.object({
  stage: z.enum(['indexing', 'archiving', 'checking', 'backing-up', 'importing']),
  doneBytes: z.number(),
  totalBytes: z.number(),
  doneFiles: z.number(),
  totalFiles: z.number(),
})
export type Progress = z.infer<typeof Progress>

export const Status = z.object({
  /** Baton's clock, which `BATON_NOW` can move. Show ages against this. */
  now: Time,
  home: z.string(),
  /** False until the first look at the disk is over, so that "nothing yet" is never shown early. */
  hasScanned: z.boolean(),
  progress: Progress.nullable(),
  projects: z.number(),
  sessions: z.number(),
  handoffs: z.number(),
  warningCount: z.number(),
  /** The folders where Baton looks for transcripts and handoffs. */
  lookedIn: z.array(z.string()),
  mirrorPath: z.string(),
  archivePath: z.string(),
  archiveBytes: z.number(),
  /** The cap is reached: copying has paused until the user decides. */
  isArchiveFull: z.boolean(),
})
export type Status = z.infer<typeof Status>
