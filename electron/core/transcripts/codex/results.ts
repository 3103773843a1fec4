import {
  asNumber,
  asObject,
  asText,
  isObject,
  type JsonObject,
  parseObject,
  stringsIn,
} from '../../system/json'
import type { ResultDetails, TranscriptEvent } from '../events'
import { textOf } from './said'

// A result has no error flag. All that is known of it stands in its text.

type Reading = { text: string; isError: boolean; subagentId?: string | null } & ResultDetails

const HAS_HEADER =
  /^(Command: |Chunk ID: |Exit code: |Wall time|Script (completed|failed|running|terminated))/
const HEADER_END = '\nOutput:'
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)$/m
const RUNNING = /^(?:Process|Script) running with (session|cell) ID (\S+)$/m
const PRINTED_EXIT_CODE = /(?:"exit_code": ?|^Process exited with code |^Exit code: )(-?\d+)/gm

const REFUSED = /^(Wall time.{0,40}\n)?(.{0,300}\b)?(rejected|aborted) by user/i
const BY_POLICY = /^(approval policy is|patch rejected|.{0,300}\bblocked by (policy|\w+ hook))/i
const FAILED =
  /^((apply_patch|exec_command|write_stdin|collab \w+)( verification)? failed|failed (to parse function|in sandbox)|unsupported (custom tool )?call|execution error|tool call (error|failed)|command timed out|err: )/i

export function readResult(callId: string, output: unknown): TranscriptEvent {
  const raw = textOf(isObject(output) ? output['content'] : output)
  const { subagentId = null, ...reading } = readOutput(raw)
  return { kind: 'result', callId, subagentId, ...reading }
}

function readOutput(raw: string): Reading {
  const object = raw.startsWith('{') ? parseObject(raw) : null
  if (object) return readObject(object, raw)
  // The command comes first, and may hold anything.
  const start = raw.startsWith('Command: ') ? Math.max(0, raw.indexOf('\nChunk ID: ')) : 0
  const end = HAS_HEADER.test(raw) ? raw.indexOf(HEADER_END, start) : -1
  if (end < 0) return readMessage(raw)

  const header = raw.slice(start, end)
  const text = raw.slice(end + HEADER_END.length).replace(/^\n+/, '')
  const [, kind, id] = RUNNING.exec(header) ?? []
  if (kind !== undefined) return { text, isError: false, process: `${kind} ${id ?? ''}` }
  if (header.startsWith('Script')) return readScriptOutput(header, text)
  return exited(Number(EXIT_CODE.exec(header)?.[1] ?? 0), text)
}

export const exited = (code: number, text: string): Reading =>
  code === 0 ? { text, isError: false } : { text: `Exit code ${code}\n${text}`, isError: true }

/** A message from Codex itself, in place of a tool's output. */
function readMessage(text: string): Reading {
  if (text === 'aborted') return { text, isError: true, stop: 'cut-off' }
  if (REFUSED.test(text)) return { text, isError: true, stop: 'refused' }
  if (BY_POLICY.test(text)) return { text, isError: true, stop: 'skipped' }
  return { text, isError: FAILED.test(text) }
}

/** A script shows only what it chooses to print, which often leaves out exit codes. */
function readScriptOutput(header: string, text: string): Reading {
  if (!header.startsWith('Script completed')) {
    const [, error = ''] = text.split('Script error:\n')
    return { ...readMessage(error), text, isError: true }
  }
  const codes = [...text.matchAll(PRINTED_EXIT_CODE)].map(([, code]) => Number(code))
  if (codes.length === 0) return { text, isError: false, innerExit: 'unknown' }
  return codes.some(Boolean)
    ? { text, isError: false, innerExit: 'failed' }
    : { text, isError: false }
}

function readObject(object: JsonObject, text: string): Reading {
  const code = asNumber(asObject(object['metadata'])['exit_code'])
  if (code !== null) return exited(code, textOf(object['output']))
  const answers = Object.entries(asObject(object['answers'])).map(([question, given]) => ({
    question,
    answer: stringsIn(given).join(', '),
  }))
  return { text, isError: false, subagentId: asText(object['agent_id']), answers }
}
