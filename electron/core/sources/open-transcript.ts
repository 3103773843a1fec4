import { latestCopy } from '../archive/copies'
import { openCopy } from '../archive/read-copy'
import type { Context } from '../context'
import type { FileRow } from '../db/files'
import { type ByteSource, openFile, withSource } from '../system/byte-source'
import { isGone } from '../system/files'
import { unpackZstd } from '../system/zstd'

export type TranscriptPlace = Pick<FileRow, 'path' | 'root' | 'relativePath' | 'source'>

/** The agent's own file, else Baton's copy of it. Null when there is neither. Close it after use. */
export function openTranscript(context: Context, file: TranscriptPlace): ByteSource | null {
  const stored = openStored(context, file)
  return stored && file.path.endsWith('.zst') ? withSource(stored, unpackZstd) : stored
}

function openStored(context: Context, file: TranscriptPlace): ByteSource | null {
  if (file.source === 'fragments') return null
  try {
    if (file.source === 'transcript') return openFile(file.path)
  } catch (error) {
    if (!isGone(error)) throw error
  }
  const copy = latestCopy(context.archive, file)
  return copy ? openCopy(context.archive, copy) : null
}
