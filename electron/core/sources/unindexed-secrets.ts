import type { Context } from '../context'
import { fileAt } from '../db/files'
import type { KnownSession } from '../db/sessions'
import { findSecretValues } from '../secrets/find'
import type { KnownSecret } from '../secrets/known'
import { withSource } from '../system/byte-source'
import { formatOf } from '../transcripts'
import { type Position, readSlice } from '../transcripts/lines'
import { telltaleTexts } from '../transcripts/text-of'
import { openTranscript } from './open-transcript'

/** For a hook, which cannot wait for the index: from the last `maxBytes` that the mirror lacks. */
export async function unindexedSecrets(
  context: Context,
  session: KnownSession,
  maxBytes: number,
): Promise<KnownSecret[]> {
  const indexedBytes = fileAt(context.mirror, session.path)?.size ?? 0
  const opened = session.size > indexedBytes && openTranscript(context, session)
  if (!opened) return []
  const format = formatOf(session.agent)
  const texts: string[] = []
  withSource(opened, (source) => {
    const byteOffset = Math.max(indexedBytes, source.size - maxBytes)
    let position: Position | null = { byteOffset, lineCount: 0 }
    while (position) {
      position = readSlice(source, position, {
        isRecord: () => false,
        record: (record) => texts.push(...format.read(record).events.flatMap(telltaleTexts)),
      })
    }
  })
  return (await findSecretValues(texts)).map((value) => ({ value }))
}
