import type { Progress } from '../models/status'

export const STAGE_LABELS: Record<Progress['stage'], string> = {
  indexing: 'Indexing',
  archiving: 'Copying',
  checking: 'Checking',
  'backing-up': 'Backing up',
  importing: 'Importing',
}
