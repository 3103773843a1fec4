import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../system/json'
import { statusOf, summaryOf } from '../calls'
import type { Action, Call, Change, TaskStatus } from '../events'

const SUMMARY_FIELDS = [
  'command',
  'file_path',
  'notebook_path',
  'pattern',
  'query',
  'url',
  'subject',
  'description',
  'skill',
  'path',
  'plan',
  'prompt',
  'status',
]

export function readCall(callId: unknown, name: unknown, rawInput: unknown): Call {
  const tool = asText(name) ?? 'Unknown tool'
  const input = asObject(rawInput)
  return {
    callId: asText(callId) ?? '',
    tool,
    summary: summaryOf(...SUMMARY_FIELDS.map((field) => input[field])),
    action: actionOf(tool, input),
    input,
  }
}

function actionOf(tool: string, input: JsonObject): Action {
  const text = (field: string): string => asText(input[field]) ?? ''
  const path = text('file_path')
  switch (tool) {
    case 'Bash':
    case 'PowerShell':
      return { type: 'command', command: text('command') }
    case 'Edit':
      return { type: 'edit', files: [{ path, changes: [replacement(input)] }] }
    case 'MultiEdit':
      return {
        type: 'edit',
        files: [{ path, changes: asObjects(input['edits']).map(replacement) }],
      }
    case 'Write':
      return {
        type: 'edit',
        files: [{ path, changes: [{ before: null, after: text('content'), replacesAll: false }] }],
      }
    case 'Read':
      return { type: 'read', path }
    case 'ExitPlanMode':
    case 'exit_plan_mode':
      return { type: 'plan', plan: text('plan') }
    case 'Agent':
    case 'Task':
      return { type: 'delegate', brief: text('prompt') }
    case 'TodoWrite':
      return { type: 'tasks', tasks: asObjects(input['todos']).map(todo) }
    case 'TaskCreate':
      return { type: 'task', id: null, text: text('subject'), status: 'pending' }
    case 'TaskUpdate':
      return {
        type: 'task',
        id: String(asNumber(input['taskId']) ?? text('taskId')),
        text: asText(input['subject']),
        status: statusOf(input),
      }
    case 'AskUserQuestion':
      return {
        type: 'ask',
        questions: asObjects(input['questions']).flatMap((one) => asText(one['question']) ?? []),
      }
    default:
      return { type: 'other' }
  }
}

function todo(task: JsonObject): { text: string; status: TaskStatus } {
  return { text: asText(task['content']) ?? '', status: statusOf(task) ?? 'pending' }
}

function replacement(edit: JsonObject): Change {
  return {
    before: asText(edit['old_string']) ?? '',
    after: asText(edit['new_string']) ?? '',
    replacesAll: edit['replace_all'] === true,
  }
}
