import { asObject, asObjects, asText, type JsonObject, parseObject } from '../../system/json'
import type { Delivery, Entry, TranscriptEvent } from '../events'
import { readResult } from './results'
import { isRelayed, queueText, readUserText, withoutInjections, withoutTags } from './user-text'

// The records that can hold the user's words, and who wrote each.

/** It waits for the end of the turn, and then gets a record of its own. */
const SLASH_COMMAND = /^\/[\w:-]+(\s|$)/

/** The SDK's own names, and the terminal's, in which nothing typed passes through the SDK. */
const SCRIPTS_CLIENT = /^(sdk|cli$|mcp$|claude-code-github-action$)/

/** Content is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content
  return asObjects(content)
    .flatMap((block) => (block['type'] === 'text' ? (asText(block['text']) ?? []) : []))
    .join('\n')
}

function said(content: unknown, delivery: Delivery): TranscriptEvent[] {
  const images = asObjects(content).filter((block) => block['type'] === 'image')
  return readUserText(contentText(content), delivery, images.length)
}

const isPrompt = ({ kind }: TranscriptEvent): boolean => kind === 'prompt'

export function userEvents(record: JsonObject): TranscriptEvent[] {
  if (record['isMeta'] === true) return []
  const content = asObject(record['message'])['content']
  if (record['isCompactSummary'] === true) {
    return [{ kind: 'notice', topic: 'summary', text: contentText(content) }]
  }
  const results = asObjects(content)
    .filter((block) => block['type'] === 'tool_result')
    .map((block) => readResult(record, block, withoutInjections(contentText(block['content']))))

  const events = said(content, isScripted(record) ? 'scripted' : 'typed')
  // Text beside a tool result was put there by the CLI.
  if (results.length > 0) return [...results, ...events.filter((event) => !isPrompt(event))]
  if (!events.some(isPrompt)) return events
  const text = withoutInjections(contentText(content)).trim()
  if (record['isSidechain'] === true) return [{ kind: 'notice', topic: 'brief', text }]
  return isFromPerson(record, text) ? events : [sentByOther(text)]
}

const sentByOther = (text: string): TranscriptEvent => ({
  kind: 'notice',
  topic: 'task',
  text: withoutTags(text),
})

/** Who wrote a message, by the record's own word. Older versions do not say. */
const markedOrigin = (source: JsonObject): string | null =>
  asText(asObject(source['origin'])['kind']) ?? asText(source['turnOrigin'])

function isFromPerson(source: JsonObject, text: string): boolean {
  const origin = markedOrigin(source)
  if (origin !== null) return origin === 'human' || origin === 'sdk'
  const { promptSource } = source
  return promptSource === 'typed' || (promptSource !== 'system' && !isRelayed(text))
}

/** Editors and the desktop app send typed prompts through the SDK too, under their own names. */
function isScripted(record: JsonObject): boolean {
  if (markedOrigin(record) === 'human') return false
  const client = asText(record['entrypoint']) ?? 'sdk'
  return client === 'sdk-cli' || (record['promptSource'] === 'sdk' && SCRIPTS_CLIENT.test(client))
}

export function attachmentEvents(attachment: JsonObject): TranscriptEvent[] {
  if (attachment['type'] !== 'queued_command' || attachment['isMeta'] === true) return []
  const events = said(attachment['prompt'], 'queued')
  const text = contentText(attachment['prompt']).trim()
  const isTyped =
    (attachment['commandMode'] ?? 'prompt') === 'prompt' && isFromPerson(attachment, text)
  return isTyped || !events.some(isPrompt) ? events : [sentByOther(text)]
}

/** The queue also carries what background tasks report, as JSON or in tags. */
export function queueEvents(record: JsonObject): TranscriptEvent[] {
  const isAbsorbed = record['reason'] === 'absorbed_mid_turn'
  if (!isAbsorbed && record['operation'] !== 'enqueue') return []
  const text = contentText(record['content']).trim()
  if (parseObject(text) || record['isMeta'] === true || !isFromPerson(record, text)) return []
  if (isAbsorbed) return said(record['content'], 'absorbed').filter(isPrompt)
  const events = SLASH_COMMAND.test(text) ? [] : said(record['content'], 'queued')
  return events.some(isPrompt) ? events : []
}

/** What a record puts in the queue, or takes out of it. A bare `remove` says neither. */
export function queueMarks(
  record: JsonObject,
  events: TranscriptEvent[],
): Pick<Entry, 'queued' | 'unqueued'> {
  const text = (content: unknown): string => queueText(contentText(content))
  switch (record['type']) {
    case 'user':
      return record['isSidechain'] === true
        ? {}
        : { unqueued: text(asObject(record['message'])['content']) }
    case 'attachment':
      return { unqueued: text(asObject(record['attachment'])['prompt']) }
    case 'queue-operation':
      // `popAll` moves the message back into the input box.
      if (record['operation'] === 'popAll') return { unqueued: text(record['content']) }
      if (events.length === 0) return {}
      return {
        [record['operation'] === 'enqueue' ? 'queued' : 'unqueued']: text(record['content']),
      }
    default:
      return {}
  }
}
