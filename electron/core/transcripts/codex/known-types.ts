import { asObject, asText, type JsonObject } from '../../system/json'
import type { Entry } from '../events'
import { markUnknown } from '../unknown-types'

const RECORDS = `session_meta turn_context compacted world_state token_usage_record
  retained_context inter_agent_communication_metadata`

const MODEL_ITEMS = `message agent_message reasoning function_call function_call_output
  custom_tool_call custom_tool_call_output local_shell_call web_search_call additional_tools
  tool_search_call tool_search_output compaction ghost_snapshot`

const EVENTS = `user_message agent_message agent_reasoning agent_reasoning_raw_content token_count
  task_started task_complete turn_started turn_complete turn_aborted error context_compacted
  thread_rolled_back thread_name_updated thread_goal_updated thread_settings_applied
  exec_command_end patch_apply_end mcp_tool_call_end web_search_end entered_review_mode
  exited_review_mode`

const ITEMS = `UserMessage AgentMessage Reasoning Plan CommandExecution FileChange McpToolCall
  WebSearch ContextCompaction SubAgentActivity CollabAgentToolCall`

const under = (start: string, names: string): string[] =>
  names.split(/\s+/).map((name) => start + name)

const KNOWN = new Set([
  ...under('', RECORDS),
  ...under('response_item/', MODEL_ITEMS),
  ...under('event_msg/', EVENTS),
  ...under('event_msg/item_completed/', ITEMS),
])

export function unknownCodexType(record: JsonObject): Pick<Entry, 'unknownType'> {
  const { type } = record
  const payload = asObject(record['payload'])
  const hasKinds = type === 'response_item' || type === 'event_msg'
  const item = payload['type'] === 'item_completed' ? asObject(payload['item']) : {}
  const names = hasKinds ? [type, payload['type'], item['type']] : [type]
  return markUnknown(names.filter(asText).join('/'), KNOWN)
}
