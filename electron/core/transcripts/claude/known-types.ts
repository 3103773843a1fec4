import { asText, type JsonObject } from '../../system/json'
import type { Entry } from '../events'
import { markUnknown } from '../unknown-types'

const RECORDS = `user assistant attachment queue-operation call-started cost-state custom-title
  ai-title summary relocated continued-in progress last-prompt mode permission-mode pr-link tag
  file-history-snapshot file-history-delta attribution-snapshot bridge-session agent-name
  agent-color agent-setting worktree-state atis-latch declined-call tools-used api-request
  api-request-shape api-request-blob api-request-route`

const SYSTEM_RECORDS = `turn_duration compact_boundary microcompact_boundary local_command
  informational stop_hook_summary away_summary api_error bridge_status scheduled_task_fire`

const KNOWN = new Set([
  'system',
  ...RECORDS.split(/\s+/),
  ...SYSTEM_RECORDS.split(/\s+/).map((subtype) => `system/${subtype}`),
])

export function unknownClaudeType(record: JsonObject): Pick<Entry, 'unknownType'> {
  const type = asText(record['type']) ?? ''
  const subtype = type === 'system' ? asText(record['subtype']) : null
  return markUnknown(subtype === null ? type : `${type}/${subtype}`, KNOWN)
}
