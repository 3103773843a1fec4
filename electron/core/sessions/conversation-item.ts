import { tryOrNull } from '../../../shared/errors'
import { printable } from '../../../shared/format/printable'
import type {
  ConversationItem,
  Excerpt,
  Subagent,
  ToolItem,
} from '../../../shared/models/conversation'
import { isoOrNull } from '../../../shared/time'
import type { MessageRow } from '../db/messages'
import { hideSecrets } from '../secrets'
import type { KnownSecret } from '../secrets/known'
import type { Action, Call, TranscriptEvent } from '../transcripts/events'

/** Kept past the cut until secrets are hidden, so that the cut cannot disguise one. */
const SECRET_MARGIN_CHARS = 4000
const UNAVAILABLE = 'This part is no longer in the transcript, and Baton has no copy of it.'

export interface ItemOptions {
  resultEvent: TranscriptEvent | null
  isInlineSubagent: boolean
  subagentOf: (call: Call, named: string | null) => Subagent | null
  maxChars: number
}

/** `event` is null where the transcript is gone. Pass the result through `withExcerpts`. */
export function toItem(
  row: MessageRow,
  event: TranscriptEvent | null,
  options: ItemOptions,
): ConversationItem {
  const { resultEvent, isInlineSubagent } = options
  const place = {
    seq: row.seq,
    at: isoOrNull(row.atMs),
    isInlineSubagent,
  }
  const exactExcerpt = (text: string): Excerpt =>
    cut({ text, omittedChars: 0 }, options.maxChars + SECRET_MARGIN_CHARS)
  // A terminal's colours would part a secret from its name. Only in an edit can they be the point.
  const excerpt = (text: string): Excerpt => exactExcerpt(printable(text))
  const known = event ?? fromMirror(row)
  switch (known?.kind) {
    case 'prompt':
      // Only the record before it says that a program sent it.
      if (row.kind === 'notice')
        return { kind: 'notice', ...place, topic: 'context', body: excerpt(known.text) }
      return { kind: 'prompt', ...place, body: excerpt(known.text), imageCount: known.imageCount }
    case 'reply':
    case 'thinking':
      return { kind: known.kind, ...place, body: excerpt(known.text) }
    case 'call': {
      const result = resultEvent?.kind === 'result' ? resultEvent : null
      return {
        kind: 'tool',
        ...place,
        tool: known.tool,
        summary: known.action.type === 'tasks' ? progressOf(known.action.tasks) : known.summary,
        ...inputOf(known, known.action.type === 'edit' ? exactExcerpt : excerpt),
        output: result && excerpt(result.text),
        isError: result?.isError ?? false,
        stop: result?.stop ?? null,
        subagent: options.subagentOf(known, result?.subagentId ?? null),
      }
    }
    case 'result':
      return {
        kind: 'tool',
        ...place,
        tool: 'Result',
        summary: 'Its call was not recorded before it',
        input: null,
        edits: [],
        output: excerpt(known.text),
        isError: known.isError,
        stop: known.stop ?? null,
        subagent: null,
      }
    case 'compaction':
      return { kind: 'compaction', ...place, trigger: known.trigger }
    case 'notice':
      return { kind: 'notice', ...place, topic: known.topic, body: excerpt(known.text) }
    case 'error':
      return { kind: 'notice', ...place, topic: 'error', body: excerpt(known.text) }
    default:
      return { kind: 'notice', ...place, topic: 'unavailable', body: excerpt(UNAVAILABLE) }
  }
}

function fromMirror({ kind, text }: MessageRow): TranscriptEvent | null {
  if (kind === 'compaction') return { kind, trigger: null }
  if (text === null) return null
  if (kind === 'prompt') return { kind, text, delivery: 'typed', imageCount: 0 }
  return kind === 'plan'
    ? { kind: 'notice', topic: 'plan', text }
    : { kind: 'reply', text, endsTurn: null }
}

function inputOf(
  { action, input, furtherActions = [] }: Call,
  excerpt: (text: string) => Excerpt,
): Pick<ToolItem, 'input' | 'edits'> {
  switch (action.type) {
    case 'edit':
      return {
        input: furtherActions.length > 0 ? { ...excerpt(asJson(input)), format: 'json' } : null,
        edits: action.files.flatMap(({ path, changes, isDeleted = false, movedFrom = null }) =>
          (changes.length > 0 ? changes : [{ before: '', after: '' }]).map(({ before, after }) => ({
            path,
            before: before === null ? null : excerpt(before),
            after: excerpt(after),
            isDeleted,
            movedFrom,
          })),
        ),
      }
    case 'tasks':
      return { input: { ...excerpt(asChecklist(action.tasks)), format: 'markdown' }, edits: [] }
    case 'command':
      return { input: { ...excerpt(action.command), format: 'shell' }, edits: [] }
    case 'plan':
      return { input: { ...excerpt(action.plan), format: 'markdown' }, edits: [] }
    case 'delegate':
      return { input: { ...excerpt(action.brief), format: 'markdown' }, edits: [] }
    default:
      return { input: { ...excerpt(asJson(input)), format: 'json' }, edits: [] }
  }
}

type Tasks = Extract<Action, { type: 'tasks' }>['tasks']

function progressOf(tasks: Tasks): string {
  return `${tasks.filter(({ status }) => status === 'completed').length} of ${tasks.length} done`
}

const TASK_REMARKS = {
  pending: '',
  completed: '',
  'in-progress': ' *(in progress)*',
  deleted: ' *(dropped)*',
}

function asChecklist(tasks: Tasks): string {
  return tasks
    .map(
      ({ text, status }) =>
        `- [${status === 'completed' ? 'x' : ' '}] ${text.replace(/\s+/g, ' ')}${TASK_REMARKS[status]}`,
    )
    .join('\n')
}

/** JSON can be parsed to a greater depth than it can be written. */
function asJson(input: Call['input']): string {
  const json = tryOrNull(() => JSON.stringify(input, null, 2))
  return json ?? '"These arguments are nested too deeply to be shown."'
}

/** Hides secrets, then cuts each text to its final length. */
export async function withExcerpts(
  items: ConversationItem[],
  maxChars: number,
  known: readonly KnownSecret[],
): Promise<ConversationItem[]> {
  const fit = <Text extends Excerpt>(text: Text): Text => cut(text, maxChars)
  return (await hideSecrets(items, known)).map((item) => {
    if (item.kind === 'compaction') return item
    if (item.kind !== 'tool') return { ...item, body: fit(item.body) }
    const edits = item.edits.map((edit) => ({
      ...edit,
      before: edit.before && fit(edit.before),
      after: fit(edit.after),
    }))
    return {
      ...item,
      edits,
      input: item.input && fit(item.input),
      output: item.output && fit(item.output),
    }
  })
}

function cut<Text extends Excerpt>(excerpt: Text, maxChars: number): Text {
  const extraChars = Math.max(0, excerpt.text.length - maxChars)
  const text = excerpt.text.slice(0, maxChars).toWellFormed()
  return { ...excerpt, text, omittedChars: excerpt.omittedChars + extraChars }
}
