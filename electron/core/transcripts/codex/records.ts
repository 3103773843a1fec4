import { asNumber, asObject, asText, asTimeMs, isObject, type JsonObject } from '../../system/json'
import type { Entry, Origin, TranscriptEvent } from '../events'
import { interfaceEvents, promptId } from './interface-events'
import { unknownCodexType } from './known-types'
import { automationMark, bareItemEvents, modelEvents } from './model-items'

const NOTHING_KNOWN = {
  ...{ uuid: null, parentUuid: null, cwd: null, branch: null, sessionId: null },
  ...{ agentVersion: null, client: null, isSubagent: false },
}

const IMPORTED_TURN = /^external-import-/

export function readRecord(record: JsonObject): Entry {
  const payload = asObject(record['payload'])
  const entry: Entry = {
    ...NOTHING_KNOWN,
    atMs: asTimeMs(record['timestamp']),
    ordinal: asNumber(record['ordinal']) ?? undefined,
    ...('payload' in record && unknownCodexType(record)),
    events: [],
  }
  switch (record['type']) {
    case 'session_meta':
      return { ...entry, ...readHeader(payload) }
    case 'turn_context':
      return { ...entry, cwd: asText(payload['cwd']) }
    case 'response_item':
      return { ...entry, ...automationMark(payload), events: modelEvents(payload) }
    case 'event_msg': {
      const usage = asObject(asObject(payload['info'])['last_token_usage'])
      const events = interfaceEvents(payload)
      const startsTurn = events[0]?.kind === 'turn-start'
      return {
        ...entry,
        uuid: events.length > 0 ? promptId(payload, record['timestamp']) : null,
        ...(startsTurn && { isImported: IMPORTED_TURN.test(asText(payload['turn_id']) ?? '') }),
        ...limitReset(asObject(payload['rate_limits']), entry.atMs),
        cwd: payload['type'] === 'user_message' ? asText(payload['cwd']) : null,
        contextTokens: asNumber(usage['input_tokens']) ?? 0,
        events,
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

/** Work can go on when the last of the windows that are used up has reset. */
function limitReset(limits: JsonObject, atMs: number | null): Pick<Entry, 'limitResetsAtMs'> {
  const windows = [limits['primary'], limits['secondary']].filter(isObject)
  if (windows.length === 0) return {}
  const times = windows
    .filter((window) => (asNumber(window['used_percent']) ?? 0) >= 100)
    .flatMap((window) => {
      const inSeconds = asNumber(window['resets_in_seconds'])
      if (inSeconds !== null && atMs !== null) return asTimeMs(atMs + inSeconds * 1000) ?? []
      return asTimeMs((asNumber(window['resets_at']) ?? 0) * 1000) ?? []
    })
  return { limitResetsAtMs: times.length > 0 ? Math.max(...times) : null }
}

function readHeader(header: JsonObject): Partial<Entry> {
  const origin = originOf(header)
  const events: TranscriptEvent[] = []
  const spawn = spawnOf(header)
  const name = [spawn['agent_nickname'], spawn['agent_role']].filter(asText).join(', ')
  if (name !== '') events.push({ kind: 'title', source: 'generated', text: name, aboutUuid: null })
  return {
    cwd: asText(header['cwd']),
    branch: asText(asObject(header['git'])['branch']),
    sessionId: origin.by === 'agent' ? origin.sessionId : null,
    agentVersion: asText(header['cli_version']),
    client: asText(header['originator']),
    origin,
    hasBase: Boolean(header['history_base']),
    events,
  }
}

const spawnOf = (header: JsonObject): JsonObject =>
  asObject(asObject(asObject(header['source'])['subagent'])['thread_spawn'])

function originOf(header: JsonObject): Origin {
  const { source } = header
  if (source === 'exec' || header['thread_source'] === 'automation') return { by: 'script' }
  if (!('subagent' in asObject(source))) return { by: 'person' }
  // `session_id` names the person's own thread, however deep the subagent.
  const parents = [
    header['session_id'],
    header['parent_thread_id'],
    spawnOf(header)['parent_thread_id'],
    header['forked_from_id'],
  ]
  return {
    by: 'agent',
    sessionId: asText(parents.find((id) => asText(id) && id !== header['id'])),
    ownFromOrdinal: asNumber(header['subagent_history_start_ordinal']) ?? 0,
  }
}

/** Its `replacement_history` repeats earlier messages, and is left alone. */
function compactionEvents(payload: JsonObject): TranscriptEvent[] {
  const text = asText(payload['message'])
  const compaction = { kind: 'compaction', trigger: null } as const
  return text === null ? [compaction] : [compaction, { kind: 'notice', topic: 'summary', text }]
}
