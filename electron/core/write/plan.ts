import type { Agreement, Preview } from '../../../shared/models/writing'
import type { Release } from '../system/lock'
import type { Change, SeenFile } from './files'

/** All that writing a handoff would do. Making one changes nothing. */
export interface Plan {
  file: SeenFile
  /** As it is shown. `changes` has the bytes. */
  text: string
  changes: Change[]
  agreements: Agreement[]
  warnings: string[]
  /** What to say once it is written, or declined. */
  report: string[]
  declined?: string
  carried?: string[]
  slugs?: Preview['slugs']
  /** The dialect's own lock, held while the files change. */
  lock?: () => Promise<Release>
  /** Runs after that lock is released. Answers with warnings. */
  finish?: () => Promise<string[]>
}

export function declining(file: SeenFile, reason: string, report = [reason]): Plan {
  return { file, text: '', changes: [], agreements: [], warnings: [], report, declined: reason }
}

export const NOTHING_TO_SAY =
  'There is nothing to hand off: no session, goal or next step adds to what git shows.'

export function writingHandoff(file: SeenFile, text: string): Change {
  return { file, bytes: Buffer.from(text), reason: 'The handoff', versionOf: file.path }
}
