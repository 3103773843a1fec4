import type { Entry, Origin, TranscriptEvent } from './events'

/** A record in the light of its file's header: not every prompt was typed by a person. */
export function withOrigin(entry: Entry, origin: Origin | null): Entry {
  if (!origin || origin.by === 'person') return entry
  const isSubagent = origin.by === 'agent'
  const ownFromOrdinal = (isSubagent && !entry.origin && origin.ownFromOrdinal) || 0
  if ((entry.ordinal ?? Infinity) < ownFromOrdinal) return { ...entry, isSubagent, events: [] }
  const events = entry.events.map((event): TranscriptEvent => {
    if (event.kind !== 'prompt') return event
    return isSubagent
      ? { kind: 'notice', topic: 'brief', text: event.text }
      : { ...event, delivery: 'scripted' }
  })
  return { ...entry, isSubagent, events }
}
