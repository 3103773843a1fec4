// A transcript can go on from the start of another file, and is read as one with it.
import { existsSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../shared/errors'
import { latestTranscriptCopies } from '../archive/copies'
import type { Archive } from '../archive/open'
import type { FileRow } from '../db/files'
import { type ByteSource, joinSources, sliceSource, withSource } from '../system/byte-source'
import { namesIn } from '../system/files'
import { parseObject } from '../system/json'
import { formatOf } from '../transcripts'
import type { BaseReference, TranscriptFormat } from '../transcripts/format'
import { type LineVisitor, type Position, readSlice, START } from '../transcripts/lines'

export type TranscriptPlace = Pick<FileRow, 'agent' | 'path' | 'root' | 'relativePath' | 'source'>

/** Where bases are looked for, and how one file is opened. */
export interface Store {
  archive: Archive
  open: (file: TranscriptPlace) => ByteSource | null
}

const LF = 0x0a
const STEP_BYTES = 64 * 1024
const MAX_HEADER_BYTES = 16 * 1024 * 1024

/** A file that a transcript goes on from. Its records end at `endOffset`, for that transcript. */
interface Base {
  place: TranscriptPlace
  source: ByteSource
  endOffset: number
}

export interface JoinedSource extends ByteSource {
  /** The bytes that come from other files. */
  inherited?: { start: number; end: number }
}

/** Its own header, then what it inherits without those files' headers, then the rest of its own. */
export function joinWithBases(store: Store, file: TranscriptPlace, own: ByteSource): JoinedSource {
  const { bases } = openBases(store, file, own)
  if (bases.length === 0) return own
  const start = lineAt(own, 0).length
  const inherited = bases
    .toReversed()
    .map(({ source, endOffset }) =>
      sliceSource(source, Math.min(lineAt(source, 0).length, endOffset), endOffset),
    )
  const joined = joinSources(
    [sliceSource(own, 0, start), ...inherited, sliceSource(own, start, own.size)],
    () => [own, ...bases.map(({ source }) => source)].forEach(({ close }) => close()),
  )
  return { ...joined, inherited: { start, end: start + joined.size - own.size } }
}

export interface Bases {
  /** The files that a transcript goes on from, the nearest first. */
  places: TranscriptPlace[]
  /** Of one that is neither on the disk nor in the archive. */
  missingId: string | null
}

export function findBases(store: Store, file: TranscriptPlace): Bases {
  const own = formatOf(file.agent).lineage ? tryOrNull(() => store.open(file)) : null
  if (!own) return { places: [], missingId: null }
  const { bases, missingId } = withSource(own, () => openBases(store, file, own))
  for (const { source } of bases) source.close()
  return { places: bases.map(({ place }) => place), missingId }
}

function openBases(
  store: Store,
  file: TranscriptPlace,
  own: ByteSource,
): { bases: Base[]; missingId: string | null } {
  const bases: Base[] = []
  const format = formatOf(file.agent)
  if (!format.lineage) return { bases, missingId: null }
  const seen = new Set([format.lineage.fileId(file.relativePath)])
  for (let source = own; ;) {
    const header = parseObject(lineAt(source, 0).toString())
    const reference = header && format.lineage.readBase(header)
    if (!reference || seen.has(reference.fileId)) return { bases, missingId: null }
    seen.add(reference.fileId)
    const place = findFile(store.archive, format, file.root, reference.fileId)
    const opened = place && tryOrNull(() => store.open(place))
    if (!place || !opened) return { bases, missingId: reference.fileId }
    source = opened
    bases.push({ place, source, endOffset: endOfBase(format, source, reference) })
  }
}

/** By root and id. Walking all folders for every page of a conversation would be too slow. */
const foundOnDisk = new Map<string, string>()

function findFile(
  archive: Archive,
  format: TranscriptFormat,
  root: string,
  fileId: string,
): TranscriptPlace | null {
  const isIt = (relativePath: string): boolean => format.lineage?.fileId(relativePath) === fileId
  const placeAt = (relativePath: string, source: TranscriptPlace['source']): TranscriptPlace => ({
    ...{ agent: format.agent, root, relativePath, source },
    path: path.join(root, relativePath),
  })
  const search = (folder: string): string | undefined => {
    for (const name of tryOrNull(() => namesIn(path.join(root, folder))) ?? []) {
      const inner = `${folder}/${name}`
      const isFolder = path.extname(name) === '' && format.canHoldTranscripts(inner)
      const found = isFolder ? search(inner) : isIt(inner) ? inner : undefined
      if (found !== undefined) return found
    }
    return undefined
  }

  const key = path.join(root, fileId)
  const known = foundOnDisk.get(key)
  const onDisk =
    known !== undefined && existsSync(path.join(root, known))
      ? known
      : format.transcriptsFolders.map(search).find((found) => found !== undefined)
  if (onDisk !== undefined) {
    foundOnDisk.set(key, onDisk)
    return placeAt(onDisk, 'transcript')
  }
  const copy = latestTranscriptCopies(archive)
    .filter((one) => one.root === root && isIt(one.relativePath))
    .sort((a, b) => b.id - a.id)[0]
  return copy ? placeAt(copy.relativePath, 'archive') : null
}

/** The offset is wrong for a file that was written anew, and then the records' numbers decide. */
function endOfBase(format: TranscriptFormat, source: ByteSource, reference: BaseReference): number {
  const { endByteOffset, endOrdinal } = reference
  const next = parseObject(lineAt(source, endByteOffset).toString())
  if (next && format.read(next).ordinal === endOrdinal) return endByteOffset
  const endsLine = endByteOffset > 0 && source.read(endByteOffset - 1, 1)[0] === LF
  if (endsLine && (endByteOffset === source.size || endOrdinal === Infinity)) return endByteOffset

  let end = 0
  const visitor: LineVisitor = {
    isRecord: format.isRecord,
    record(record, byteOffset, byteLength) {
      const after = byteOffset + byteLength + 1
      if ((format.read(record).ordinal ?? 0) < endOrdinal && after <= source.size) end = after
    },
  }
  let position: Position | null = START
  while (position) position = readSlice(source, position, visitor)
  return end
}

/** With its line feed. Empty if it has none yet. */
function lineAt(source: ByteSource, byteOffset: number): Buffer {
  for (let length = STEP_BYTES; length <= MAX_HEADER_BYTES; length *= 4) {
    const bytes = source.read(byteOffset, length)
    const end = bytes.indexOf(LF)
    if (end >= 0 || bytes.length < length) return bytes.subarray(0, end + 1)
  }
  return Buffer.alloc(0)
}
