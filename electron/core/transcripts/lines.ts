import type { ByteSource } from '../system/byte-source'
import { type JsonObject, parseObject } from '../system/json'
import { isTooComplex, salvage } from './salvage'

export interface Position {
  byteOffset: number
  /** Line feeds before `byteOffset`. */
  lineCount: number
}

export const START: Position = { byteOffset: 0, lineCount: 0 }

export type DamageCause = 'torn' | 'nul' | 'too-long' | 'too-complex'

export interface Damage {
  byteOffset: number
  byteLength: number
  line: number
  cause: DamageCause
}

export interface LineVisitor {
  isRecord: (value: JsonObject) => boolean
  record: (record: JsonObject, byteOffset: number, byteLength: number) => void
  damage?: (damage: Damage) => void
  /** Every byte that was passed, in order. */
  consumed?: (bytes: Buffer) => void
}

export const MAX_LINE_BYTES = 64 * 1024 * 1024
const SLICE_BYTES = 1024 * 1024
const LF = 0x0a
const NUL = 0x00
/** Shared by all slices, so a visitor must not keep bytes, nor read another slice. */
const scratch = Buffer.allocUnsafe(SLICE_BYTES)

/**
 * Reads about `sliceBytes` of JSON lines and returns where to go on, or null when nothing whole is
 * left. Only LF ends a line: U+2028 occurs inside strings.
 */
export function readSlice(
  source: ByteSource,
  from: Position,
  visitor: LineVisitor,
  sliceBytes: number = SLICE_BYTES,
): Position | null {
  let bytes = source.read(from.byteOffset, sliceBytes, scratch)
  if (!bytes.includes(LF)) {
    const length = lineLength(source, from.byteOffset, bytes.length)
    if (length > MAX_LINE_BYTES) return skipLine(source, from, length, 'too-long', visitor)
    if (length >= bytes.length) bytes = source.read(from.byteOffset, length + 1)
    if (isTooComplex(bytes)) return skipLine(source, from, length, 'too-complex', visitor)
  }

  let { lineCount } = from
  let start = 0
  for (let end = bytes.indexOf(LF); end >= 0; end = bytes.indexOf(LF, start)) {
    readLine(bytes.subarray(start, end), from.byteOffset + start, ++lineCount, true, visitor)
    start = end + 1
  }
  if (start === 0) start = readLine(bytes, from.byteOffset, lineCount + 1, false, visitor)
  if (start === 0) return null
  visitor.consumed?.(bytes.subarray(0, start))
  return { byteOffset: from.byteOffset + start, lineCount }
}

function lineLength(source: ByteSource, start: number, knownLength: number): number {
  let length = knownLength
  for (;;) {
    const bytes = source.read(start + length, SLICE_BYTES)
    const end = bytes.indexOf(LF)
    if (end >= 0 || bytes.length === 0) return length + Math.max(end, 0)
    length += bytes.length
  }
}

function skipLine(
  source: ByteSource,
  from: Position,
  length: number,
  cause: DamageCause,
  to: LineVisitor,
): Position {
  const { byteOffset, lineCount } = from
  for (let done = 0; done < length; done += SLICE_BYTES) {
    to.consumed?.(source.read(byteOffset + done, Math.min(SLICE_BYTES, length - done)))
  }
  to.damage?.({ byteOffset, byteLength: length, line: lineCount + 1, cause })
  return { byteOffset: byteOffset + length, lineCount }
}

/** Returns how many bytes it used. An unfinished line may still grow, so its open end is left. */
function readLine(
  bytes: Buffer,
  byteOffset: number,
  line: number,
  isFinished: boolean,
  visitor: LineVisitor,
): number {
  if (bytes.length === 0) return 0
  const record = parseObject(bytes.toString('utf8'))
  if (record) {
    visitor.record(record, byteOffset, bytes.length)
    return bytes.length
  }

  const reportGap = (start: number, end: number): void => {
    const gap = bytes.subarray(start, end)
    // `trim` also removes a byte-order mark.
    if (gap.toString('utf8').trim() === '') return
    const cause = gap.includes(NUL) ? 'nul' : 'torn'
    visitor.damage?.({ byteOffset: byteOffset + start, byteLength: gap.length, line, cause })
  }
  let used = 0
  for (const found of salvage(bytes, visitor.isRecord)) {
    reportGap(used, found.start)
    visitor.record(found.record, byteOffset + found.start, found.end - found.start)
    used = found.end
  }
  // No record can hold a NUL byte, so what comes before one is lost already.
  const end = isFinished ? bytes.length : Math.max(used, bytes.lastIndexOf(NUL) + 1)
  reportGap(used, end)
  return end
}
