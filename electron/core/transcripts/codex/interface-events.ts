import { formatCount } from '../../../../shared/format/amount'
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../system/json'
import type { ErrorCause, TranscriptEvent } from '../events'
import { commandEvents, fileChangeEvents } from './items'
import { promptEvents, replyEvents, textOf } from './said'

// Prompts and replies are taken from here. The model's copy of them is mixed with injected text.

const TURN_END = { kind: 'turn-end', pendingSubagents: 0 } as const

/** Reads an `event_msg`: what Codex's interface showed. */
export function interfaceEvents(event: JsonObject): TranscriptEvent[] {
  switch (event['type']) {
    case 'user_message': {
      const images = [event['images'], event['local_images']].filter(Array.isArray).flat()
      return promptEvents(textOf(event['message']), images.length)
    }
    case 'agent_message':
      return replyEvents(textOf(event['message']), event)
    case 'item_completed':
      return itemEvents(asObject(event['item']))
    case 'exec_command_end':
      return commandEvents(textOf(event['call_id']), event)
    case 'patch_apply_end':
      return fileChangeEvents(textOf(event['call_id']), event)
    case 'thread_goal_updated':
      return goalEvents(event)
    case 'task_started':
    case 'turn_started':
      return [{ kind: 'turn-start' }]
    case 'task_complete':
    case 'turn_complete':
      return [...errorEvents(asObject(event['error'])), TURN_END]
    case 'turn_aborted':
      return [...abortEvents(event['reason']), TURN_END]
    case 'error':
      return errorEvents(event)
    case 'thread_rolled_back':
      return rewindEvents(Math.floor(asNumber(event['num_turns']) ?? 0))
    case 'thread_name_updated': {
      const text = asText(event['thread_name'])
      return text === null ? [] : [{ kind: 'title', source: 'user', text, aboutUuid: null }]
    }
    default:
      return []
  }
}

/** Paginated rollouts have these in place of the message events. */
function itemEvents(item: JsonObject): TranscriptEvent[] {
  switch (item['type']) {
    case 'UserMessage': {
      const images = asObjects(item['content']).filter(({ type }) =>
        asText(type)?.endsWith('image'),
      )
      return promptEvents(textOf(item['content']), images.length)
    }
    case 'AgentMessage':
      return replyEvents(textOf(item['content']), item)
    case 'CommandExecution':
      return commandEvents(textOf(item['id']), item)
    case 'FileChange':
      return fileChangeEvents(textOf(item['id']), item)
    // The result that the model gets names the subagent only by its task.
    case 'SubAgentActivity': {
      if (item['kind'] !== 'started') return []
      const [callId, subagentId] = [textOf(item['id']), asText(item['agent_thread_id'])]
      const text = `Started ${textOf(item['agent_path'])}`
      return [{ kind: 'result', callId, text, isError: false, subagentId }]
    }
    // Shown as a reply. To recovery it is a plan that waits for approval.
    case 'Plan': {
      const plan = textOf(item['text'])
      const call = { callId: asText(item['id']) ?? '', tool: 'Plan', summary: '', input: {} }
      return [
        { kind: 'call-started', ...call, action: { type: 'plan', plan } },
        ...replyEvents(plan),
      ]
    }
    default:
      return []
  }
}

/** `/goal` leaves no message. An update from within a turn is the agent's own, or a count. */
function goalEvents(event: JsonObject): TranscriptEvent[] {
  const { objective, status = 'active' } = asObject(event['goal'])
  if (status !== 'active' || asText(event['turnId'])) return []
  return promptEvents(textOf(objective), 0)
}

/** Tells a prompt from its repeats: a goal's with each update, a message's in a fork. */
export function promptId(event: JsonObject, timestamp: unknown): string | null {
  if (event['type'] === 'thread_goal_updated') {
    const { objective, createdAt } = asObject(event['goal'])
    return JSON.stringify([createdAt, objective])
  }
  const item = asObject(event['item'])
  const id = item['type'] === 'UserMessage' ? asText(item['id']) : null
  return id && `${id} ${textOf(timestamp)}`
}

function abortEvents(reason: unknown): TranscriptEvent[] {
  if (reason === 'replaced' || reason === 'review_ended') return []
  if (reason !== 'budget_limited')
    return [{ kind: 'notice', topic: 'interrupt', text: 'Interrupted' }]
  const text = 'The turn used up its budget.'
  return [{ kind: 'error', cause: 'usage-limit', text, resetsAtMs: null }]
}

function errorEvents(error: JsonObject): TranscriptEvent[] {
  const text = asText(error['message'])
  if (text === null) return []
  return [
    { kind: 'error', cause: causeOf(error['codex_error_info'], text), text, resetsAtMs: null },
  ]
}

function causeOf(code: unknown, text: string): ErrorCause {
  if (code === 'usage_limit_exceeded' || /hit your usage limit/i.test(text)) return 'usage-limit'
  return code === 'context_window_exceeded' ? 'context-full' : 'api-error'
}

function rewindEvents(promptCount: number): TranscriptEvent[] {
  if (promptCount < 1) return []
  return [
    { kind: 'notice', topic: 'command', text: `Went back ${formatCount(promptCount, 'turn')}` },
    { kind: 'rewind', promptCount },
  ]
}
