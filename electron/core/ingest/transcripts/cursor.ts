import { crc32 } from 'node:zlib'
import type { Context } from '../../context'
import { factsOf, fileAt, type FileRow } from '../../db/files'
import { seqsByKey } from '../../db/messages'
import { noteWork } from '../../db/work-marks'
import { findSecretValues } from '../../secrets/find'
import type { JoinedSource } from '../../sources/lineage'
import { withWholeOutput } from '../../sources/whole-output'
import type { ByteSource } from '../../system/byte-source'
import { type Checksum, startsWith, tailCrcOf } from '../../system/checksum'
import { hasGrown } from '../../system/files'
import { formatOf } from '../../transcripts'
import type { Facts } from '../../transcripts/facts'
import type { FileIdentity } from '../../transcripts/format'
import { type Position, readSlice } from '../../transcripts/lines'
import { messageReader, newReading, type Reading } from '../../transcripts/messages'
import { telltaleTexts } from '../../transcripts/text-of'
import { emptyExtract, type Extract, extractMessage, withdrawMessage } from './extract'
import type { Transcript } from './listing'
import { sessionTitle } from './titles'

/** Where the reading of one transcript stands. */
export interface Cursor {
  transcript: Transcript
  /** The mirror's row that this reading goes on from. If another process changes it, start again. */
  base: Pick<FileRow, 'id' | 'size' | 'stamp'> | null
  /** The file was cut or replaced, so what `base` holds must go. */
  replacesBase: boolean
  reading: Reading
  position: Position
  crc: number
}

/** A stretch that has been read and waits to be written. */
export interface Piece extends Extract {
  cursor: Cursor
  row: Omit<FileRow, 'id'>
  bytesRead: number
  isLast: boolean
}

const COUNTED_BYTES = 1024 * 1024

export function openCursor(context: Context, transcript: Transcript, source: JoinedSource): Cursor {
  const base = fileAt(context.mirror, transcript.path) ?? null
  if (!base || !startsWith(source, base, hasGrown(base.stamp, transcript.stamp))) {
    const replacesBase = base !== null
    const reading = newReading()
    const { identity } = transcript
    reading.facts.isSetAside = identity.role === 'session' && identity.isSetAside === true
    if (base) reading.facts.formerCount = factsOf(base).formerCount
    return { transcript, base, replacesBase, reading, position: startOf(source), crc: 0 }
  }
  const seqByKey = takeKeys(base) ?? seqsByKey(context.mirror, base.id)
  return {
    transcript,
    base,
    replacesBase: false,
    reading: { facts: factsOf(base), nextSeq: base.nextSeq, seqByKey },
    position: { byteOffset: base.size, lineCount: base.lineCount },
    crc: base.crc,
  }
}

/** Inherited lines count up to the start, so that a file's own keep the numbers they have in it. */
function startOf({ inherited, read }: JoinedSource): Position {
  const { start, end } = inherited ?? { start: 0, end: 0 }
  let lineCount = 0
  for (let at = start; at < end; at += COUNTED_BYTES) {
    const bytes = read(at, Math.min(COUNTED_BYTES, end - at))
    for (let lf = bytes.indexOf('\n'); lf >= 0; lf = bytes.indexOf('\n', lf + 1)) lineCount--
  }
  return { byteOffset: 0, lineCount }
}

export async function readPiece(
  context: Context,
  cursor: Cursor,
  source: JoinedSource,
  maxBytes: number,
): Promise<Piece> {
  const { transcript, reading } = cursor
  const extract = emptyExtract()
  const texts: string[] = []
  const visitor = messageReader(formatOf(transcript.agent), reading, {
    withdraw: (seq) => withdrawMessage(extract, seq),
    message(message) {
      const nearestMs = reading.facts.endedAtMs ?? transcript.modifiedMs
      const event = withWholeOutput(context, transcript, message.event)
      texts.push(...telltaleTexts(event))
      noteWork(extract.work, reading.facts, message, nearestMs)
      extractMessage(
        extract,
        { ...message, event },
        {
          nearestMs,
          cwd: reading.facts.cwd,
          home: context.places.home,
        },
      )
    },
  })
  visitor.damage = (damage): void => {
    // Damage in an inherited part is reported for the file that has it.
    if (damage.byteOffset >= (source.inherited?.end ?? 0)) extract.damage.push(damage)
  }
  visitor.consumed = (bytes): void => void (cursor.crc = crc32(bytes, cursor.crc))

  const from = cursor.position.byteOffset
  let isLast = false
  while (!isLast && cursor.position.byteOffset - from < maxBytes) {
    const next = readSlice(source, cursor.position, visitor)
    if (next) cursor.position = next
    else isLast = true
  }
  await noteSecrets(reading.facts, texts)
  const row = await rowOf(context, cursor, source, isLast)
  return { ...extract, cursor, row, bytesRead: row.size - from, isLast }
}

/** Facts are read with every row, so a dump of a million passwords must not be kept whole. */
const MAX_KEPT_SECRETS = 5000

async function noteSecrets(facts: Facts, texts: readonly string[]): Promise<void> {
  const found = await findSecretValues(texts)
  if (found.length === 0) return
  facts.secrets = [...new Set([...(facts.secrets ?? []), ...found])].slice(0, MAX_KEPT_SECRETS)
}

async function rowOf(
  context: Context,
  cursor: Cursor,
  source: ByteSource,
  isLast: boolean,
): Promise<Piece['row']> {
  const { path, agent, root, relativePath, identity, stamp, modifiedMs } = cursor.transcript
  const { facts, nextSeq } = cursor.reading
  const { byteOffset: size, lineCount } = cursor.position
  return {
    path,
    agent,
    root,
    relativePath,
    size,
    lineCount,
    nextSeq,
    ...roleOf(identity, facts),
    source: cursor.transcript.source,
    cwd: facts.cwd,
    title: await sessionTitle(context, { agent, root, ...identity }, facts),
    startedMs: facts.startedAtMs,
    endedMs: facts.endedAtMs ?? Math.floor(modifiedMs),
    hasExchanges: Number(facts.exchangeCount > 0 && !facts.isImportedOnly),
    stamp: isLast ? stamp : '',
    crc: cursor.crc,
    tailCrc: tailCrcOf(source, size),
    facts: JSON.stringify(facts),
  }
}

function roleOf(
  { role, sessionId, subagentId }: FileIdentity,
  { origin, recordedSessionId }: Facts,
): Pick<FileRow, 'role' | 'sessionId' | 'subagentId'> {
  if (origin?.by !== 'agent') return { role, sessionId: sessionId ?? recordedSessionId, subagentId }
  return { role: 'subagent', sessionId: origin.sessionId ?? sessionId, subagentId: sessionId }
}

// Loading a long session's keys for every appended line would cost more than the line.
const MAX_KEPT_KEY_SETS = 8
const keptKeys = new Map<string, Map<number, number>>()

const nameOf = ({ size, crc }: Checksum): string => `${size} ${crc}`

function takeKeys(file: Checksum): Map<number, number> | undefined {
  const keys = keptKeys.get(nameOf(file))
  keptKeys.delete(nameOf(file))
  return keys
}

/** Call once a file's last piece is written. */
export function keepKeys({ row, cursor }: Piece): void {
  keptKeys.set(nameOf(row), cursor.reading.seqByKey)
  const [oldest = ''] = keptKeys.keys()
  if (keptKeys.size > MAX_KEPT_KEY_SETS) keptKeys.delete(oldest)
}
