import { asNumber, asObject, asObjects, asText, asTimeMs, type JsonObject } from '../../system/json'
import type { Entry, TitleSource, TranscriptEvent } from '../events'
import { readApiError } from './api-error'
import { readCall } from './calls'
import { unknownClaudeType } from './known-types'
import { attachmentEvents, contentText, queueEvents, queueMarks, userEvents } from './user-records'
import { readUserText } from './user-text'

export function readRecord(record: JsonObject): Entry {
  const branch = asText(record['gitBranch'])
  const movedTo = record['type'] === 'relocated' ? asText(record['relocatedCwd']) : null
  const events = eventsOf(record)
    .filter((event) => event !== null)
    .flatMap(withExit)
  return {
    uuid: asText(record['uuid']),
    parentUuid: asText(record['parentUuid']) ?? asText(record['logicalParentUuid']),
    atMs: asTimeMs(record['timestamp']),
    cwd: asText(record['cwd']),
    // "HEAD" is recorded for a detached head, and outside git.
    branch: branch === 'HEAD' ? null : branch,
    sessionId: asText(record['sessionId']),
    agentVersion: asText(record['version']),
    client: asText(record['entrypoint']),
    isSubagent: record['isSidechain'] === true,
    contextTokens: record['type'] === 'assistant' ? contextTokensOf(record) : 0,
    ...(movedTo !== null && { movedTo }),
    ...(record['type'] === 'pr-link' && linkedPullRequest(record)),
    ...unknownClaudeType(record),
    ...queueMarks(record, events),
    events,
  }
}

function linkedPullRequest(record: JsonObject): Pick<Entry, 'pullRequest'> {
  const [number, url] = [asNumber(record['prNumber']), asText(record['prUrl']) ?? '']
  return number !== null && /^https?:\/\/\S{1,500}$/.test(url)
    ? { pullRequest: { number, url } }
    : {}
}

const CONTEXT_FIELDS = ['input_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens']

function contextTokensOf(record: JsonObject): number {
  const usage = asObject(asObject(record['message'])['usage'])
  return CONTEXT_FIELDS.reduce((sum, field) => sum + (asNumber(usage[field]) ?? 0), 0)
}

type Events = (TranscriptEvent | null)[]

/** Versions that write no exit mark may still record the command. */
function withExit(event: TranscriptEvent): TranscriptEvent[] {
  const isCommand = event.kind === 'notice' && event.topic === 'command'
  return isCommand && /^\/(exit|quit)$/.test(event.text) ? [event, { kind: 'exit' }] : [event]
}

function eventsOf(record: JsonObject): Events {
  switch (record['type']) {
    case 'user':
      return userEvents(record)
    case 'assistant':
      return assistantEvents(record)
    case 'system':
      return [systemEvent(record)]
    case 'attachment':
      return attachmentEvents(asObject(record['attachment']))
    case 'queue-operation':
      return queueEvents(record)
    case 'call-started':
      return [
        { kind: 'call-started', ...readCall(record['toolUseId'], record['name'], record['input']) },
      ]
    case 'continued-in': {
      const sessionId = asText(record['continuedInSessionId'])
      return sessionId === null ? [] : [{ kind: 'continued', sessionId }]
    }
    case 'cost-state':
      return [{ kind: 'exit' }]
    case 'custom-title':
      return [title('user', record['customTitle'])]
    case 'ai-title':
      return [title('generated', record['aiTitle'])]
    case 'summary':
      return [title('summary', record['summary'], asText(record['leafUuid']))]
    default:
      return []
  }
}

function title(
  source: TitleSource,
  value: unknown,
  aboutUuid: string | null = null,
): TranscriptEvent | null {
  const text = asText(value)
  return text === null ? null : { kind: 'title', source, text, aboutUuid }
}

function assistantEvents(record: JsonObject): Events {
  const message = asObject(record['message'])
  const { content } = message
  if (record['isApiErrorMessage'] === true) return [readApiError(record, contentText(content))]
  // What the CLI says in the model's place after a resume, such as "No response requested."
  if (message['model'] === '<synthetic>') return []

  const stop = asText(message['stop_reason'])
  const endsTurn = stop === null ? null : stop !== 'tool_use' && stop !== 'pause_turn'
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content
  const events = asObjects(blocks).map((block): TranscriptEvent | null => {
    if (block['type'] === 'tool_use') {
      return { kind: 'call', ...readCall(block['id'], block['name'], block['input']) }
    }
    const text = (asText(block['text']) ?? asText(block['thinking']) ?? '').trim()
    if (text === '') return null
    if (block['type'] === 'text') return { kind: 'reply', text, endsTurn }
    return block['type'] === 'thinking' ? { kind: 'thinking', text } : null
  })
  // A model that has nothing to add ends its turn with an empty message.
  const isSilent = stop === 'end_turn' && !events.some(Boolean)
  const isThought = asObjects(blocks).some((block) => block['type'] !== 'text')
  return isSilent && !isThought ? [{ kind: 'turn-end', pendingSubagents: 0 }] : events
}

function systemEvent(record: JsonObject): TranscriptEvent | null {
  switch (record['subtype']) {
    case 'turn_duration':
      return {
        kind: 'turn-end',
        pendingSubagents: asNumber(record['pendingBackgroundAgentCount']) ?? 0,
      }
    case 'compact_boundary':
      return { kind: 'compaction', trigger: asText(asObject(record['compactMetadata'])['trigger']) }
    case 'local_command': {
      const text = contentText(record['content'])
      const [event = null] = readUserText(text, 'typed', 0)
      // Of commands, one that sets a goal is a prompt. Their output never is.
      return event?.kind === 'notice' || text.includes('<command-name>') ? event : null
    }
    default:
      return null
  }
}
