import path from 'node:path'
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../system/json'
import { statusOf, summaryOf } from '../calls'
import type { Action, Call, ScriptPart } from '../events'
import { PATCH_START, readPatch } from './patch'
import { textOf } from './said'
import { callsInScript } from './script'

const SUMMARY_FIELDS = ['query', 'path', 'url', 'message', 'explanation', 'chars', 'input']
const SHELL = /(^|[\\/])(bash|zsh|sh|pwsh|powershell)(\.exe)?$/
const PATCH_COMMAND = /^\s*(?:cd (\S+) && )?apply_?patch\b/

export function readCall(callId: string, tool: string, input: JsonObject): Call {
  const scripted = tool === 'exec' ? actionsInScript(asText(input['input']) ?? '') : null
  const [action = { type: 'other' }, ...furtherActions] = scripted
    ? merged(scripted)
    : [actionOf(tool, input)]
  const summary = summaryOf(subjectOf(action), ...SUMMARY_FIELDS.map((field) => input[field]))
  const scriptParts = scripted?.flatMap(toScriptParts)
  return { callId, tool, summary, action, furtherActions, scriptParts, input }
}

export const actionSummary = (action: Action): string => summaryOf(subjectOf(action))

function subjectOf(action: Action): string | undefined {
  if (action.type === 'command') return action.command
  if (action.type === 'ask') return action.questions[0]
  if (action.type !== 'edit') return undefined
  const [first, ...others] = action.files
  return others.length === 0 ? first?.path : `${first?.path ?? ''} and ${others.length} more`
}

const actionsInScript = (script: string): Action[] =>
  callsInScript(script).map(({ tool, argument }) =>
    actionOf(tool, typeof argument === 'string' ? { input: argument } : asObject(argument)),
  )

function toScriptParts(action: Action): ScriptPart[] {
  if (action.type === 'command') return [{ type: 'command', subject: action.command }]
  if (action.type !== 'edit') return []
  return action.files.map((file) => ({ type: 'edit', subject: file.path }))
}

/** A script has one result, so its patches count as one edit and its commands as one command. */
function merged(actions: Action[]): Action[] {
  const files = actions.flatMap((action) => (action.type === 'edit' ? action.files : []))
  const commands = actions.filter((action) => action.type === 'command')
  const command = commands.map((one) => one.command).join('\n')
  return [
    ...(files.length > 0 ? [{ type: 'edit', files } as const] : []),
    ...commands.slice(0, 1).map((first) => ({ ...first, command })),
    ...actions.filter(({ type }) => type !== 'edit' && type !== 'command' && type !== 'other'),
  ]
}

function actionOf(tool: string, input: JsonObject): Action {
  switch (tool) {
    case 'exec_command':
    case 'shell_command':
    case 'shell':
    case 'container.exec':
      return commandAction(input)
    case 'apply_patch':
      return { type: 'edit', files: readPatch(textOf(input['input'] ?? input['patch'])) }
    case 'write_stdin':
      return waitAction('session', input['session_id'])
    case 'wait':
      return waitAction('cell', input['cell_id'])
    case 'update_plan': {
      const tasks = asObjects(input['plan']).map((task) => ({
        text: textOf(task['step']),
        status: statusOf(task) ?? 'pending',
      }))
      return Array.isArray(input['plan']) ? { type: 'tasks', tasks } : { type: 'other' }
    }
    case 'spawn_agent':
      return { type: 'delegate', brief: textOf(input['message'] ?? input['items']) }
    case 'request_user_input':
    case 'request_user_input_async': {
      const asked = asObjects(input['questions'])
      const questions = asked.map((one) => textOf(one['question'] ?? one['title']))
      return { type: 'ask', questions, ids: asked.map((one) => textOf(one['id'])) }
    }
    case 'view_image':
      return { type: 'read', path: textOf(input['path']) }
    default:
      return { type: 'other' }
  }
}

function waitAction(kind: 'session' | 'cell', value: unknown): Action {
  const id = asNumber(value) ?? asText(value)
  return id === null ? { type: 'other' } : { type: 'wait', process: `${kind} ${id}` }
}

function commandAction(input: JsonObject): Action {
  const command = commandLine(input['cmd'] ?? input['command'])
  if (command === '') return { type: 'other' }
  const folder = asText(input['workdir']) ?? undefined
  // Codex applies a patch that is passed to the shell itself, as if it came by the tool.
  const patching = command.includes(PATCH_START) ? PATCH_COMMAND.exec(command) : null
  if (!patching) return { type: 'command', command, folder }
  const place = (file: string): string => within(folder, within(patching[1], file))
  const files = readPatch(command).map((file) => ({
    ...file,
    path: place(file.path),
    movedFrom: file.movedFrom && place(file.movedFrom),
  }))
  return { type: 'edit', files }
}

const within = (folder: string | undefined, file: string): string =>
  folder === undefined || path.win32.isAbsolute(file) ? file : path.posix.join(folder, file)

/** Older versions give a program and its arguments, most often `bash -lc` and a script. */
export function commandLine(command: unknown): string {
  if (!Array.isArray(command)) return asText(command) ?? ''
  const words = command.filter((word) => typeof word === 'string')
  const isScript = SHELL.test(words[0] ?? '') && /^-(l?c|Command)$/.test(words.at(-2) ?? '')
  return isScript ? (words.at(-1) ?? '') : words.join(' ')
}
