import type { Context } from '../context'
import { factsOf, type FileRow, type WithFacts } from '../db/files'
import type { MessageRow } from '../db/messages'
import { parseObject } from '../system/json'
import { formatOf } from '../transcripts'
import type { Entry, TranscriptEvent } from '../transcripts/events'
import { keyOf } from '../transcripts/message-key'
import { withOrigin } from '../transcripts/origin'
import { openTranscript } from './open-transcript'
import { withWholeOutput } from './whole-output'

export interface Recorded {
  entry: Entry
  event: TranscriptEvent
}

/** Null when the file is gone, or no longer holds that message there. */
export type ReadBack = (message: MessageRow) => Recorded | null

/** Reads messages from their transcript, since the mirror holds only prose. */
export function withReadBack<Result>(
  context: Context,
  file: FileRow | WithFacts<FileRow>,
  use: (readBack: ReadBack) => Result,
): Result {
  const source = openTranscript(context, file)
  const format = formatOf(file.agent)
  const { origin } = factsOf(file)
  try {
    return use(({ byteOffset, byteLength, part, key }) => {
      const record = source && parseObject(source.read(byteOffset, byteLength).toString())
      const entry = record && withOrigin(format.read(record), origin)
      const event = entry?.events[part]
      if (!entry || !event || keyOf(entry, event, part) !== key) return null
      return { entry, event: withWholeOutput(context, file, event) }
    })
  } finally {
    source?.close()
  }
}
