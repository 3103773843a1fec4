import { asObject, asText, type JsonObject, parseObject, stringsIn } from '../../system/json'
import type { Entry, TranscriptEvent } from '../events'
import { readCall } from './calls'
import { readResult } from './results'
import { promptEvents, replyEvents, textOf } from './said'

const WRAPPED = /^<(user_shell_command|subagent_notification)>/
const TYPED_KIND = /^(user\.(text|image|audio|goal)|unknown)$/
const TAG = /<\/?[a-z_]{1,40}>/g
const FOLDER = /(?:<cwd>|Current working directory: )([^<\n]{1,1000})/

/** Reads a `response_item`: what the model saw or wrote. */
export function modelEvents(item: JsonObject): TranscriptEvent[] {
  const callId = asText(item['call_id']) ?? ''
  const tool = asText(item['name']) ?? 'Unknown tool'
  switch (item['type']) {
    case 'function_call':
      return [{ kind: 'call', ...readCall(callId, tool, argumentsOf(item['arguments'])) }]
    case 'custom_tool_call':
      return [{ kind: 'call', ...readCall(callId, tool, { input: item['input'] }) }]
    case 'local_shell_call':
      return [{ kind: 'call', ...readCall(callId, 'shell', asObject(item['action'])) }]
    case 'function_call_output':
    case 'custom_tool_call_output':
      // With no call, it is context that Codex gave the model in this form.
      return callId === '' && 'name' in item ? [] : [readResult(callId, item['output'])]
    case 'agent_message':
      return agentMessageEvents(textOf(item['content']))
    case 'reasoning': {
      const text = (textOf(item['summary']) || textOf(item['content'])).trim()
      return text === '' ? [] : [{ kind: 'thinking', text }]
    }
    case 'web_search_call': {
      const { query, url } = asObject(item['action'])
      const subject = asText(query) ?? asText(url)
      return subject === null
        ? []
        : [{ kind: 'notice', topic: 'command', text: `Web search: ${subject}` }]
    }
    case 'message':
      return item['role'] === 'user' ? noticesIn(textOf(item['content'])) : []
    default:
      return []
  }
}

/** What one agent of a thread sends to another. A new task's words may be encrypted. */
function agentMessageEvents(text: string): TranscriptEvent[] {
  const topic = text.startsWith('Message Type: NEW_TASK') ? 'brief' : 'task'
  const said = /\nPayload:\n(.+)/s.exec(text)?.[1] ?? text
  return said.trim() === '' ? [] : [{ kind: 'notice', topic, text: said.trim() }]
}

/** The model's copy of a message says who wrote it. The interface's copy follows, and does not. */
export function automationMark(item: JsonObject): Pick<Entry, 'automatedText'> {
  const kinds = asObject(item['internal_chat_message_metadata_passthrough'])['content_item_kinds']
  if (item['role'] !== 'user' || !Array.isArray(kinds) || kinds.length === 0) return {}
  if (kinds.some((kind) => TYPED_KIND.test(String(asText(kind))))) return {}
  const prompt = promptEvents(textOf(item['content']), 0).at(-1)
  return prompt?.kind === 'prompt' && !prompt.answers ? { automatedText: prompt.text } : {}
}

/** The first versions wrote no interface events, and gave the folder only to the model. */
export function bareItemEvents(item: JsonObject): Pick<Entry, 'events' | 'cwd'> {
  if (item['type'] !== 'message') return { cwd: null, events: modelEvents(item) }
  const text = textOf(item['content'])
  if (item['role'] === 'assistant') return { cwd: null, events: replyEvents(text) }
  const cwd = text.startsWith('<environment_context>') ? (FOLDER.exec(text)?.[1] ?? null) : null
  return { cwd, events: item['role'] === 'user' ? promptEvents(text, 0) : [] }
}

/** The model writes them as a string of JSON, which need not be valid. */
function argumentsOf(value: unknown): JsonObject {
  return typeof value === 'string' ? (parseObject(value) ?? { input: value }) : asObject(value)
}

function noticesIn(wrapped: string): TranscriptEvent[] {
  const tag = WRAPPED.exec(wrapped)?.[1]
  if (tag === undefined) return []
  const text = wrapped.replace(TAG, '').trim()
  if (tag === 'user_shell_command') return [{ kind: 'notice', topic: 'shell', text: `! ${text}` }]
  const report = stringsIn(parseObject(text)?.['status']).join('\n')
  return [{ kind: 'notice', topic: 'task', text: report || text }]
}
