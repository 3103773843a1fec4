import { unescape } from 'node:querystring'
import { asNumber, asObject, asText, type JsonObject } from '../../system/json'
import type { Action, FileChange, ResultDetails, TranscriptEvent } from '../events'
import { actionSummary, commandLine } from './calls'
import { readHunks } from './patch'
import { exited } from './results'
import { textOf } from './said'

// Codex records each command and patch when it ends, whatever script or tool call began it.

/** What Codex reports for a command that it ended itself, as on quitting. */
const KILLED = -1

/** Reads a `CommandExecution` item, or the `exec_command_end` event of older rollouts. */
export function commandEvents(id: string, item: JsonObject): TranscriptEvent[] {
  const { source } = item
  const command = commandLine(item['command'])
  // A shell escape has a message of its own, and typing into a command starts none.
  if (command === '' || source === 'user_shell' || source === 'unified_exec_interaction') return []
  const action: Action = { type: 'command', command, folder: folderPath(asText(item['cwd'])) }
  const code = asNumber(item['exit_code']) ?? Number(item['status'] !== 'completed')
  const { text, isError } = exited(code, textOf(item['aggregated_output']))
  const details: ResultDetails = code === KILLED ? { stop: 'cut-off' } : {}
  return finishedCall(
    id,
    'exec_command',
    action,
    { cmd: command },
    {
      text,
      isError,
      ...details,
      ...refusal(item),
    },
  )
}

/** Reads a `FileChange` item, or the `patch_apply_end` event of older rollouts. */
export function fileChangeEvents(id: string, item: JsonObject): TranscriptEvent[] {
  const changes = asObject(item['changes'])
  const files = Object.entries(changes).map(([path, change]) => readChange(path, asObject(change)))
  if (files.length === 0) return []
  const isError = item['success'] !== true && item['status'] !== 'completed'
  const text = textOf(item['stdout']) + textOf(item['stderr'])
  const input = { paths: Object.keys(changes), changes }
  return finishedCall(id, 'apply_patch', { type: 'edit', files }, input, {
    text,
    isError,
    ...refusal(item),
  })
}

const refusal = (item: JsonObject): ResultDetails =>
  item['status'] === 'declined' ? { stop: 'refused' } : {}

function finishedCall(
  callId: string,
  tool: string,
  action: Action,
  input: JsonObject,
  result: { text: string; isError: boolean } & ResultDetails,
): TranscriptEvent[] {
  return [
    { kind: 'call', callId, tool, summary: actionSummary(action), action, input, isReport: true },
    { kind: 'result', callId, subagentId: null, ...result },
  ]
}

function readChange(path: string, change: JsonObject): FileChange {
  if (change['type'] === 'delete') return { path, changes: [], isDeleted: true }
  if (change['type'] === 'add') {
    return {
      path,
      changes: [{ before: null, after: textOf(change['content']), replacesAll: false }],
    }
  }
  const changes = readHunks(hunkLines(textOf(change['unified_diff'])))
  const target = asText(change['move_path'])
  return target === null ? { path, changes } : { path: target, changes, movedFrom: path }
}

/** Without file headers, and remarks such as "\ No newline at end of file". */
function hunkLines(diff: string): string[] {
  const lines = diff.split(/\r?\n/)
  const start = lines.findIndex((line) => line.startsWith('@@'))
  return lines.slice(Math.max(0, start)).filter((line) => /^[-+ @]/.test(line))
}

/** Newer versions give a `file:` address. It may be of another system than this one. */
function folderPath(folder: string | null): string | undefined {
  if (!folder?.startsWith('file://')) return folder ?? undefined
  return unescape(folder.slice('file://'.length)).replace(/^\/([a-z]:)/i, '$1')
}
