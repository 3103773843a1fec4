import type { TranscriptFormat } from '../format'
import { coworkRoots } from './cowork'
import { history } from './history'
import { launcher } from './launch'
import { canHoldTranscripts, companionsOf, identify, mayHaveMoved, outputFileOf } from './layout'
import { readRecord } from './records'
import { registry } from './registry'

export const claude: TranscriptFormat = {
  agent: 'claude',
  transcriptsFolders: ['projects'],
  canHoldTranscripts,
  identify,
  mayHaveMoved,
  hostedRoots: coworkRoots,
  companionsOf,
  outputFileOf,
  // A progress record holds a copy of a subagent's record, but that copy has no session id.
  isRecord: (value) =>
    typeof value['type'] === 'string' &&
    ('sessionId' in value || 'parentUuid' in value || 'leafUuid' in value),
  read: readRecord,
  history,
  registry,
  launcher,
}
