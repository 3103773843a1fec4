import { crc32 } from 'node:zlib'
import { generationsAt } from '../archive/copies'
import type { Archive } from '../archive/open'
import { openCopy } from '../archive/read-copy'
import type { Remnant } from '../archive/remains'
import { endOfLine } from '../archive/spoiled'
import type { FileRow } from '../db/files'
import { type ByteSource, bytesInMemory, joinSources, sliceSource } from '../system/byte-source'
import { parseObject } from '../system/json'
import { formatOf } from '../transcripts'

type Place = Pick<FileRow, 'agent' | 'root' | 'relativePath'>

/** Whether the record of a message is still where it was read from. */
export function holdsRecord(
  { agent }: Place,
  records: ByteSource,
  message: { byteOffset: number; byteLength: number; atMs: number | null },
): boolean {
  const record = parseObject(records.read(message.byteOffset, message.byteLength).toString())
  return record !== null && formatOf(agent).read(record).atMs === message.atMs
}

/** Puts each remnant in its place, unless the records have it again. */
export function withRemains(
  archive: Archive,
  file: Place,
  records: ByteSource,
  remains: readonly Remnant[],
): ByteSource {
  const opened = [records]
  const text = (line: string): ByteSource => bytesInMemory(Buffer.from(line))

  function lostBytes(remnant: Remnant): ByteSource[] {
    if ('savedProse' in remnant) {
      const { savedProse } = remnant
      if (holdsRecord(file, records, { ...remnant, atMs: savedProse.atMs })) return []
      return [text(`\n${JSON.stringify({ savedProse })}\n`)]
    }
    const isKept = ({ size, crc }: typeof remnant.copy): boolean =>
      size === remnant.copy.size && crc === remnant.copy.crc
    const copy = generationsAt(archive, file).find(isKept)
    const line = records.read(remnant.at, endOfLine(records, remnant.at) - remnant.at)
    const isTorn = crc32(line.subarray(0, remnant.byteLength)) === remnant.crc
    if (!copy || !isTorn || parseObject(line.toString())) return []
    const source = openCopy(archive, copy)
    opened.push(source)
    return [sliceSource(source, remnant.at, source.size), text('\n')]
  }

  /** Never inside a record. */
  function seamAt(at: number): number {
    if (at === 0 || at >= records.size) return Math.min(at, records.size)
    return records.read(at - 1, 1)[0] === 0 ? at : endOfLine(records, at - 1)
  }

  const parts: ByteSource[] = []
  let done = 0
  for (const remnant of remains.toSorted((a, b) => a.at - b.at)) {
    const lost = lostBytes(remnant)
    if (lost.length === 0) continue
    const seam = Math.max(done, seamAt(remnant.at))
    parts.push(sliceSource(records, done, seam), ...lost)
    done = seam
  }
  parts.push(sliceSource(records, done, records.size))
  return joinSources(parts, () => opened.forEach(({ close }) => close()))
}
