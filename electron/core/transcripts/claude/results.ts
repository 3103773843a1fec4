import { asObject, asText, type JsonObject } from '../../system/json'
import type { ResultDetails, TranscriptEvent } from '../events'

const REFUSED =
  /^(<tool_use_error>)?(The user doesn't want to|\[Request interrupted by user|User rejected|Permission (to|for) |Claude requested permissions|PreToolUse:|Hook PreToolUse|\w+ operation blocked by hook)/
const SKIPPED = /^<tool_use_error>(Sibling tool call errored|Cancelled|InputValidationError)/
const CUT_OFF = 'This command was cut off'
const FEEDBACK = /(?:the user said|following reason for the rejection):\s*/
const ADDED_TASK = /^Task #(\w+) created/

export function readResult(record: JsonObject, block: JsonObject, text: string): TranscriptEvent {
  const isError = block['is_error'] === true
  const stored = asObject(record['toolUseResult'])
  return {
    kind: 'result',
    callId: asText(block['tool_use_id']) ?? '',
    text,
    isError,
    subagentId: asText(stored['agentId']),
    ...(isError ? errorDetails(record, text) : successDetails(stored, text)),
  }
}

function errorDetails(record: JsonObject, text: string): ResultDetails {
  if (record['toolDenialBeforeRun'] === true || REFUSED.test(text)) {
    const feedback = text.split(FEEDBACK)[1]?.split('\n\nNote:')[0]?.trim()
    return feedback ? { stop: 'refused', feedback } : { stop: 'refused' }
  }
  if (SKIPPED.test(text)) return { stop: 'skipped' }
  return text.includes(CUT_OFF) ? { stop: 'cut-off' } : {}
}

function successDetails(stored: JsonObject, text: string): ResultDetails {
  if (stored['type'] === 'create') return { original: '' }
  const original = asText(stored['originalFile']) ?? asText(stored['originalFileContents'])
  if (original !== null) return { original }
  const taskId = asText(asObject(stored['task'])['id']) ?? ADDED_TASK.exec(text)?.[1]
  if (taskId !== undefined) return { taskId }
  if (stored['answers'] === undefined) return {}
  const answers = Object.entries(asObject(stored['answers'])).flatMap(([question, answer]) =>
    typeof answer === 'string' ? { question, answer } : [],
  )
  return { answers }
}
