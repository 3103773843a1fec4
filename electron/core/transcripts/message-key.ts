import type { Entry, TranscriptEvent } from './events'

const MARKS = new Set<TranscriptEvent['kind']>([
  'turn-start',
  'turn-end',
  'rewind',
  'exit',
  'continued',
  'call-started',
])

/**
 * Names an event within its file, so that a repeated record counts once. Null for one that has
 * no id of its own, and for marks that the mirror does not keep.
 */
export function keyOf(entry: Entry, event: TranscriptEvent, part: number): number | null {
  if (isMark(event)) return null
  if (event.kind === 'call' && event.callId !== '') return callKey(event.callId)
  if (event.kind === 'result' && event.callId !== '') return hash(`result ${event.callId}`)
  if (event.kind === 'title') return hash(`title ${event.text}`)
  return entry.uuid === null ? null : recordKey(entry.uuid, part)
}

/** Says where a turn stands, and is no part of the conversation. */
const isMark = ({ kind }: TranscriptEvent): boolean => MARKS.has(kind)

export const callKey = (callId: string): number => hash(`call ${callId}`)
export const recordKey = (uuid: string, part = 0): number => hash(`${uuid} ${part}`)

/** 47 bits, which SQLite stores in six bytes. A cryptographic hash costs ten times as much. */
export function hash(text: string): number {
  let low = 0x811c9dc5
  let high = 0x9e3779b9
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    low = Math.imul(low ^ code, 0x01000193)
    high = Math.imul(high ^ code, 0x5bd1e995)
    high ^= high >>> 15
  }
  return (high >>> 17) * 2 ** 32 + (low >>> 0)
}
