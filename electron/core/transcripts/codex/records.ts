import { asNumber, asObject, asText, asTimeMs, type JsonObject } from '../../system/json'
import type { Entry, Origin, TranscriptEvent } from '../events'
import { interfaceEvents } from './interface-events'
import { bareItemEvents, modelEvents } from './model-items'

const NOTHING_KNOWN = {
  ...{ uuid: null, parentUuid: null, cwd: null, branch: null, sessionId: null },
  ...{ agentVersion: null, client: null, isSubagent: false },
}

export function readRecord(record: JsonObject): Entry {
  const payload = asObject(record['payload'])
  const entry = { ...NOTHING_KNOWN, atMs: asTimeMs(record['timestamp']), events: [] }
  switch (record['type']) {
    case 'session_meta':
      return { ...entry, ...readHeader(payload) }
    case 'turn_context':
      return { ...entry, cwd: asText(payload['cwd']) }
    case 'response_item':
      return { ...entry, events: modelEvents(payload) }
    case 'event_msg': {
      const usage = asObject(asObject(payload['info'])['last_token_usage'])
      return {
        ...entry,
        cwd: payload['type'] === 'user_message' ? asText(payload['cwd']) : null,
        contextTokens: asNumber(usage['input_tokens']) ?? 0,
        events: interfaceEvents(payload),
      }
    }
    case 'compacted':
      return { ...entry, events: compactionEvents(payload) }
    // The first versions wrote the header and the model's items with nothing around them.
    case undefined:
      return { ...entry, ...('id' in record ? readHeader(record) : {}) }
    default:
      return 'payload' in record ? entry : { ...entry, ...bareItemEvents(record) }
  }
}

function readHeader(header: JsonObject): Partial<Entry> {
  const origin = originOf(header)
  const events: TranscriptEvent[] = []
  const spawn = spawnOf(header)
  const name = [spawn['agent_nickname'], spawn['agent_role']].filter(asText).join(', ')
  if (name !== '') events.push({ kind: 'title', source: 'generated', text: name, aboutUuid: null })
  if (header['history_base']) {
    const text = 'This thread goes on from another rollout, whose turns are not shown here.'
    events.push({ kind: 'notice', topic: 'command', text })
  }
  return {
    cwd: asText(header['cwd']),
    branch: asText(asObject(header['git'])['branch']),
    sessionId: origin.by === 'agent' ? origin.sessionId : null,
    agentVersion: asText(header['cli_version']),
    client: asText(header['originator']),
    origin,
    events,
  }
}

const spawnOf = (header: JsonObject): JsonObject =>
  asObject(asObject(asObject(header['source'])['subagent'])['thread_spawn'])

function originOf(header: JsonObject): Origin {
  const { source } = header
  if (source === 'exec') return { by: 'script' }
  if (!('subagent' in asObject(source))) return { by: 'person' }
  // `session_id` names the person's own thread, however deep the subagent.
  const parents = [
    header['session_id'],
    header['parent_thread_id'],
    spawnOf(header)['parent_thread_id'],
    header['forked_from_id'],
  ]
  return { by: 'agent', sessionId: asText(parents.find((id) => asText(id) && id !== header['id'])) }
}

/** Its `replacement_history` repeats earlier messages, and is left alone. */
function compactionEvents(payload: JsonObject): TranscriptEvent[] {
  const text = asText(payload['message'])
  const compaction = { kind: 'compaction', trigger: null } as const
  return text === null ? [compaction] : [compaction, { kind: 'notice', topic: 'summary', text }]
}
