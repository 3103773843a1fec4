import type { Watched } from '../models/doctor'

const HOLDS: Record<Watched['holds'], string> = {
  transcripts: 'Transcripts',
  handoffs: 'Handoffs',
  project: 'Project',
  handoff: 'Added file',
}

export function describeWatched({ holds, exists }: Watched): string {
  return exists ? HOLDS[holds] : `${HOLDS[holds]}, not there`
}
