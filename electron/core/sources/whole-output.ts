import type { Context } from '../context'
import type { FileRow } from '../db/files'
import { pathOf } from '../archive/copies'
import { withSource } from '../system/byte-source'
import { formatOf } from '../transcripts'
import type { TranscriptEvent } from '../transcripts/events'
import { openOriginalOrCopy } from './open-transcript'

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024

/** An agent moves long output to a file beside the transcript, and records only its start. */
export function withWholeOutput(
  context: Context,
  { agent, root, relativePath: transcript }: Pick<FileRow, 'agent' | 'root' | 'relativePath'>,
  event: TranscriptEvent,
): TranscriptEvent {
  if (event.kind !== 'result') return event
  const relativePath = formatOf(agent).outputFileOf?.(transcript, event.text)
  if (!relativePath) return event
  const place = { root, relativePath }
  try {
    const source = openOriginalOrCopy(context, {
      ...place,
      path: pathOf(place),
      source: 'transcript',
    })
    const bytes = source && withSource(source, ({ read }) => read(0, MAX_OUTPUT_BYTES))
    return bytes?.length ? { ...event, text: bytes.toString() } : event
  } catch (error) {
    context.log.error(`Cannot read ${pathOf(place)}`, error)
    return event
  }
}
