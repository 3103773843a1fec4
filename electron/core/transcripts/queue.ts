import type { Entry } from './events'
import { hash } from './message-key'

// A message is recorded when it joins the agent's queue. Most are recorded again when they leave
// it, and that record counts. For the rest, the first record is the only one.

/** A message that no record has delivered so far. */
export interface QueuedMessage {
  textHash: number
  length: number
  /** The messages that its record gave. */
  seqs: number[]
}

const MAX_QUEUED = 100

export function withQueued(queue: QueuedMessage[], text: string, seqs: number[]): QueuedMessage[] {
  return [...queue.slice(-MAX_QUEUED), { textHash: hash(text), length: text.length, seqs }]
}

/** Sorts the queue into the messages that this record delivers, and those that still wait. */
export function takeDelivered(
  queue: QueuedMessage[],
  { unqueued, events }: Entry,
): { delivered: QueuedMessage[]; waiting: QueuedMessage[] } {
  if (unqueued === undefined) return { delivered: [], waiting: queue }
  const delivered = findJoined(queue, unqueued)
  // A prompt goes straight to the agent only when the queue is empty. Commands and prompts with
  // images prove nothing, since their way through the queue is not recorded as text.
  const isDirect = events.some(
    (event) =>
      event.kind === 'prompt' &&
      event.delivery === 'typed' &&
      event.imageCount === 0 &&
      !event.text.startsWith('/'),
  )
  if (delivered.length === 0 && isDirect) return { delivered, waiting: [] }
  return { delivered, waiting: queue.filter((message) => !delivered.includes(message)) }
}

/** One record can deliver several messages, each on lines of its own. */
function findJoined(queue: QueuedMessage[], text: string): QueuedMessage[] {
  const found: QueuedMessage[] = []
  let start = 0
  while (found.length < queue.length) {
    const from = start
    const [message] = queue
      .filter((one) => !found.includes(one))
      .filter(({ length, textHash }) => hash(text.slice(from, from + length)) === textHash)
      // Words that merely begin a longer line are another message.
      .filter(({ length }) => /^[ \t\r]*(\n|$)/.test(text.slice(from + length)))
      .reverse()
      .sort((a, b) => b.length - a.length)
    if (!message) break
    found.push(message)
    start += message.length + (/^\s*/.exec(text.slice(from + message.length))?.[0].length ?? 0)
  }
  return found
}
