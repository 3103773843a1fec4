// Words for the state of mirror and archive.
import type { Watched } from '../models/doctor'
import type { Progress } from '../models/status'
import { formatCount } from './amount'

export const STAGE_LABELS: Record<Progress['stage'], string> = {
  indexing: 'Indexing',
  archiving: 'Copying',
  checking: 'Checking',
  'backing-up': 'Backing up',
  importing: 'Importing',
}

const HOLDS: Record<Watched['holds'], string> = {
  transcripts: 'Transcripts',
  handoffs: 'Handoffs',
  project: 'Project',
  handoff: 'Added file',
}

export function describeWatched({ holds, exists }: Watched): string {
  return exists ? HOLDS[holds] : `${HOLDS[holds]}, not there`
}

/** What a backup or an import added: `3 sessions and 1 handoff version`. Null for nothing. */
export function describeTransfer(added: { sessions: number; handoffs: number }): string | null {
  const parts = [
    added.sessions > 0 && formatCount(added.sessions, 'session'),
    added.handoffs > 0 && formatCount(added.handoffs, 'handoff version'),
  ]
  return parts.filter(Boolean).join(' and ') || null
}
