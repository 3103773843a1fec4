import { asNumber, asText, asTimeMs } from '../../system/json'
import type { TranscriptFormat } from '../format'

/** A shell escape, or a command with no words of the person's own. */
const NOT_A_PROMPT = /^(!|\/[\w:-]+\s*$)/

export const history: TranscriptFormat['history'] = {
  relativePath: 'history.jsonl',

  read(record) {
    const text = asText(record['text'])
    const sessionId = asText(record['session_id'])
    const atMs = asTimeMs((asNumber(record['ts']) ?? 0) * 1000)
    if (text === null || sessionId === null || atMs === null || NOT_A_PROMPT.test(text)) return null
    return { sessionId, cwd: '', atMs, text }
  },

  toRecord: ({ cwd, atMs, text }) => ({
    timestamp: new Date(atMs).toISOString(),
    type: 'event_msg',
    payload: { type: 'user_message', message: text, cwd },
  }),
}

export const names: TranscriptFormat['names'] = {
  relativePath: 'session_index.jsonl',

  read(record) {
    const sessionId = asText(record['id'])
    const name = asText(record['thread_name'])?.trim()
    return sessionId !== null && name ? { sessionId, name } : null
  },
}
