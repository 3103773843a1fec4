import { isObject } from '../../system/json'
import type { TranscriptFormat } from '../format'
import { history, names } from './history'
import { launcher } from './launch'
import { canHoldTranscripts, identify, lineage, TRANSCRIPTS_FOLDERS } from './layout'
import { writerLocks } from './locks'
import { readRecord } from './records'

export const codex: TranscriptFormat = {
  agent: 'codex',
  transcriptsFolders: TRANSCRIPTS_FOLDERS,
  canHoldTranscripts,
  identify,
  lineage,
  companionsOf: () => [],
  isRecord: (value) => 'timestamp' in value && 'type' in value && isObject(value['payload']),
  read: readRecord,
  history,
  names,
  writerLocks,
  holderName: 'codex',
  launcher,
}
