import { setImmediate } from 'node:timers/promises'
import type { ByteSource } from '../system/byte-source'
import type { Entry, TranscriptEvent } from './events'
import {
  emptyFacts,
  type Facts,
  isEcho,
  noteEntry,
  noteEvent,
  noteTitle,
  unlessAutomated,
} from './facts'
import type { TranscriptFormat } from './format'
import { type LineVisitor, type Position, readSlice, START } from './lines'
import { callKey, keyOf } from './message-key'
import { withOrigin } from './origin'
import { takeScriptPart } from './script-parts'
import { takeDelivered, withQueued } from './queue'

/** An event that is not a repeat, with its place in the file. */
export interface Message {
  /** The same on every reading of the file, so it can serve as an anchor. */
  seq: number
  key: number | null
  /** For a result, the `seq` of its call. */
  callSeq: number | null
  byteOffset: number
  byteLength: number
  /** Its position among the record's events. */
  part: number
  /** It reports the success of something that a script's own call already shows. */
  isForeseen: boolean
  entry: Entry
  event: TranscriptEvent
}

/** All that must be kept to go on reading a file later. */
export interface Reading {
  facts: Facts
  nextSeq: number
  seqByKey: Map<number, number>
}

export const newReading = (): Reading => ({ facts: emptyFacts(), nextSeq: 0, seqByKey: new Map() })

export interface MessageVisitor {
  message: (message: Message) => void
  /** Takes back an earlier message: it waited in the queue, and has now left it. */
  withdraw?: (seq: number) => void
  /** Every record, also those with no event: they are links in the chain of parents. */
  entry?: (entry: Entry) => void
}

/** Turns records into messages, and keeps `reading` up to date. */
export function messageReader(
  format: TranscriptFormat,
  reading: Reading,
  visitor: MessageVisitor,
): LineVisitor {
  const { facts, seqByKey } = reading
  return {
    isRecord: format.isRecord,
    record(record, byteOffset, byteLength) {
      const recorded = format.read(record)
      facts.origin ??= recorded.origin ?? null
      const entry = withOrigin(recorded, facts.origin)
      noteEntry(facts, entry)
      visitor.entry?.(entry)
      withdrawDelivered(facts, entry, visitor)
      const report = entry.events.find((event) => event.kind === 'call' && event.isReport)
      // A call that was made directly has a result of its own.
      if (report?.kind === 'call' && seqByKey.has(callKey(report.callId))) return
      const isForeseen =
        report?.kind === 'call' &&
        takeScriptPart(facts.turn.openCalls, report.action) &&
        !entry.events.some((event) => event.kind === 'result' && event.isError)
      const seqs: number[] = []
      entry.events.forEach((recordedEvent, part) => {
        const event = unlessAutomated(facts, recordedEvent)
        if (event.kind === 'title') noteTitle(facts, event, (key) => seqByKey.has(key))
        const key = keyOf(entry, event, part)
        if ((key !== null && seqByKey.has(key)) || isEcho(facts, entry, event)) return
        const seq = reading.nextSeq++
        seqs.push(seq)
        if (key !== null) seqByKey.set(key, seq)
        if (!isForeseen) noteEvent(facts, entry, event)
        const callSeq = event.kind === 'result' ? seqByKey.get(callKey(event.callId)) : null
        const place = { byteOffset, byteLength, part, isForeseen }
        visitor.message({ seq, key, callSeq: callSeq ?? null, ...place, entry, event })
      })
      if (entry.queued !== undefined) facts.queue = withQueued(facts.queue, entry.queued, seqs)
    },
  }
}

function withdrawDelivered(facts: Facts, entry: Entry, visitor: MessageVisitor): void {
  if (facts.queue.length === 0) return
  const { delivered, waiting } = takeDelivered(facts.queue, entry)
  facts.queue = waiting
  facts.promptCount -= delivered.length
  facts.exchangeCount -= delivered.length
  for (const seq of delivered.flatMap(({ seqs }) => seqs)) visitor.withdraw?.(seq)
}

/** Reads a whole transcript in bounded memory, letting other work run between slices. */
export async function readMessages(
  format: TranscriptFormat,
  source: ByteSource,
  visitor: MessageVisitor,
): Promise<Facts> {
  const reading = newReading()
  const reader = messageReader(format, reading, visitor)
  let position: Position | null = START
  while ((position = readSlice(source, position, reader))) await setImmediate()
  return reading.facts
}
