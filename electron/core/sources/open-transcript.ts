import { latestCopy } from '../archive/copies'
import { openCopy } from '../archive/read-copy'
import { readRemains } from '../archive/remains'
import { withHolesFilled } from '../archive/spoiled'
import type { Context } from '../context'
import { type ByteSource, bytesInMemory, openFile, withSource } from '../system/byte-source'
import { isGone } from '../system/files'
import { unpackZstd } from '../system/zstd'
import {
  type Bases,
  findBases,
  type JoinedSource,
  joinWithBases,
  type Store,
  type TranscriptPlace,
} from './lineage'
import { withRemains } from './with-remains'

/**
 * All that is known of a transcript, with what it has lost put back and what it inherits from
 * other files. Null for nothing. Close it after use.
 */
export function openTranscript(context: Context, file: TranscriptPlace): JoinedSource | null {
  const own = openOneFile(context, file)
  return own && joinWithBases(storeFor(context), file, own)
}

export const transcriptBases = (context: Context, file: TranscriptPlace): Bases =>
  findBases(storeFor(context), file)

const storeFor = (context: Context): Store => ({
  archive: context.archive,
  open: (file) => openOneFile(context, file),
})

function openOneFile(context: Context, file: TranscriptPlace): ByteSource | null {
  if (file.source === 'fragments') return null
  const records = openRecords(context, file)
  const remains = readRemains(context.archive, file)
  if (remains.length === 0) return records
  return withRemains(context.archive, file, records ?? bytesInMemory(Buffer.alloc(0)), remains)
}

/** The agent's own records, without the remains. */
export function openRecords(context: Context, file: TranscriptPlace): ByteSource | null {
  const stored = openOriginalOrCopy(context, file)
  if (!stored) return null
  return file.path.endsWith('.zst')
    ? withSource(stored, unpackZstd)
    : withHolesFilled(context.archive, file, stored)
}

/** The agent's own file, else Baton's copy of it. Null when there is neither. */
export function openOriginalOrCopy(
  context: Context,
  file: Omit<TranscriptPlace, 'agent'>,
): ByteSource | null {
  try {
    if (file.source === 'transcript') return openFile(file.path)
  } catch (error) {
    if (!isGone(error)) throw error
  }
  const copy = latestCopy(context.archive, file)
  return copy ? openCopy(context.archive, copy) : null
}
