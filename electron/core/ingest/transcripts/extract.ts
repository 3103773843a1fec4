import type { MessageKind, NewMessage } from '../../db/messages'
import { indexTerms } from '../../db/index-terms'
import { type NewWork, noNewWork } from '../../db/work-marks'
import type { TranscriptEvent } from '../../transcripts/events'
import type { Damage } from '../../transcripts/lines'
import type { Message } from '../../transcripts/messages'
import { textOf } from '../../transcripts/text-of'
import { handoffsWrittenBy } from './written-handoffs'

/** What the mirror takes from a stretch of one transcript. */
export interface Extract {
  messages: NewMessage[]
  /** Messages of earlier stretches that this one takes back. */
  withdrawnSeqs: number[]
  damage: Damage[]
  touchedFiles: Set<string>
  handoffWrites: { seq: number; path: string }[]
  work: NewWork
}

export const emptyExtract = (): Extract => ({
  messages: [],
  withdrawnSeqs: [],
  damage: [],
  touchedFiles: new Set(),
  handoffWrites: [],
  work: noNewWork(),
})

const PROSE: ReadonlySet<MessageKind> = new Set(['prompt', 'reply', 'title', 'plan'])

export function extractMessage(
  extract: Extract,
  { entry, event, ...place }: Message,
  { nearestMs, cwd, home }: { nearestMs: number; cwd: string | null; home: string },
): void {
  const kind = kindOf(event)
  if (kind === null || place.isForeseen) return
  const text = textOf(event)
  extract.messages.push({
    seq: place.seq,
    key: place.key,
    callSeq: place.callSeq,
    byteOffset: place.byteOffset,
    byteLength: place.byteLength,
    part: place.part,
    kind,
    atMs: entry.atMs,
    orderMs: entry.atMs ?? nearestMs,
    text: PROSE.has(kind) ? text : null,
    // A summary can describe another session than the one whose file it is in.
    terms: event.kind === 'title' && event.aboutUuid !== null ? '' : indexTerms(text),
  })
  if (event.kind !== 'call') return
  if (event.action.type === 'read') extract.touchedFiles.add(event.action.path)
  if (event.action.type === 'edit') {
    for (const { path } of event.action.files) extract.touchedFiles.add(path)
  }
  for (const path of handoffsWrittenBy(event.action, entry.cwd ?? cwd, home)) {
    extract.handoffWrites.push({ seq: place.seq, path })
  }
}

export function withdrawMessage(extract: Extract, seq: number): void {
  const at = extract.messages.findLastIndex((message) => message.seq === seq)
  if (at < 0) extract.withdrawnSeqs.push(seq)
  else extract.messages.splice(at, 1)
}

/** Null for marks, which the mirror does not keep. */
function kindOf(event: TranscriptEvent): MessageKind | null {
  switch (event.kind) {
    case 'prompt':
    case 'reply':
    case 'title':
    case 'thinking':
    case 'call':
    case 'compaction':
      return event.kind
    case 'result':
      return event.isError ? 'failure' : 'result'
    case 'notice':
      return event.topic === 'plan' ? 'plan' : 'notice'
    case 'error':
      return 'notice'
    default:
      return null
  }
}
