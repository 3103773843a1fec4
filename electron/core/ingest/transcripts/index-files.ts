import { setImmediate } from 'node:timers/promises'
import type { Warning } from '../../../../shared/models/basics'
import type { Context } from '../../context'
import { fileAt, setSource } from '../../db/files'
import { openTranscript } from '../../sources/open-transcript'
import { type ByteSource, bytesInMemory } from '../../system/byte-source'
import { errorCode } from '../../system/files'
import { guardAgainstCrash } from '../crash-guard'
import { openCursor, type Piece, readPiece } from './cursor'
import { cannotRead, type Transcript } from './listing'
import { writeBatch } from './write-batch'

/** Smaller batches cost more in merging the index; larger ones hold the write lock too long. */
const BATCH_BYTES = 8 * 1024 * 1024
const BATCH_FILES = 500

export type OnBatch = (done: { bytes: number; files: number }) => void

/** Reads each transcript on from where the mirror stands. Returns those that could not be read. */
export async function indexFiles(
  context: Context,
  transcripts: readonly Transcript[],
  onBatch?: OnBatch,
): Promise<Warning[]> {
  const problems: Warning[] = []
  const overtaken = new Set<Transcript>()
  let batch: Piece[] = []
  let batchBytes = 0

  /** Returns whether the last piece was written. */
  async function flush(): Promise<boolean> {
    const outcomes = await writeBatch(context, batch)
    batch.forEach(({ cursor }, at) => {
      if (outcomes[at] === 'overtaken') overtaken.add(cursor.transcript)
    })
    const files = batch.filter(({ isLast }, at) => isLast && outcomes[at] === 'written').length
    onBatch?.({ bytes: batchBytes, files })
    batch = []
    batchBytes = 0
    await setImmediate()
    context.signal.throwIfAborted()
    return outcomes.at(-1) === 'written'
  }

  async function indexFile(transcript: Transcript, source: ByteSource): Promise<void> {
    if (await keepsMoreThanCopy(context, transcript, source)) return
    const cursor = openCursor(context, transcript, source)
    for (let goesOn = true; goesOn;) {
      const piece = await guardAgainstCrash(context, transcript.path, () =>
        readPiece(context, cursor, source, BATCH_BYTES - batchBytes),
      )
      batch.push(piece)
      batchBytes += piece.bytesRead
      const isFull = batchBytes >= BATCH_BYTES || batch.length >= BATCH_FILES
      goesOn = isFull && (await flush()) && !piece.isLast
    }
  }

  for (const transcript of transcripts) {
    let source: ByteSource | null = null
    try {
      const { lines } = transcript
      source = lines === undefined ? openTranscript(context, transcript) : inMemory(lines)
      if (source) await indexFile(transcript, source)
    } catch (error) {
      // A failing mirror stops the work. A failing file costs only itself.
      if (context.signal.aborted || /^(SQLITE|unwritable)/.test(errorCode(error) ?? '')) throw error
      problems.push(cannotRead(transcript.path, error))
    } finally {
      source?.close()
    }
  }
  if (batch.length > 0) await flush()
  if (overtaken.size === 0) return problems
  return [...problems, ...(await indexFiles(context, [...overtaken], onBatch))]
}

const inMemory = (lines: string): ByteSource => bytesInMemory(Buffer.from(lines))

/** A file deleted before its copy caught up keeps the later messages that the mirror has. */
async function keepsMoreThanCopy(
  { mirror }: Context,
  copy: Transcript,
  { size }: ByteSource,
): Promise<boolean> {
  const known = copy.source === 'archive' ? fileAt(mirror, copy.path) : undefined
  if (!known || known.size <= size) return false
  await mirror.write(() => setSource(mirror, known.id, 'archive', copy.stamp))
  return true
}
