import { type JsonObject, parseObject } from '../system/json'

export interface FoundRecord {
  record: JsonObject
  start: number
  end: number
}

const [NUL, QUOTE, BACKSLASH, OPEN, CLOSE] = [0x00, 0x22, 0x5c, 0x7b, 0x7d]

/** Each object left open by a tear costs one pass over the line. This keeps the whole linear. */
const MAX_PASSES = 32

/**
 * Finds the whole records on a line that is not one JSON object: records glued together, or
 * lying between torn ones and runs of NUL bytes.
 */
export function salvage(line: Buffer, isRecord: (value: JsonObject) => boolean): FoundRecord[] {
  const found: FoundRecord[] = []
  let budget = line.length * MAX_PASSES
  let boundary = 0
  let start = line.indexOf(OPEN)
  while (start >= 0 && budget > 0) {
    const { end, isClosed } = scanObject(line, start)
    budget -= end - start + MAX_PASSES
    const record = isClosed ? parseObject(line.toString('utf8', start, end)) : null
    // Where a record must begin, any object is one. Elsewhere it may be part of a torn record.
    const mustBegin = start === boundary || line[start - 1] === NUL
    if (record && (isRecord(record) || (mustBegin && 'type' in record))) {
      found.push({ record, start, end })
      boundary = end
    }
    start = line.indexOf('{"', record ? end : start + 1)
  }
  return found
}

function scanObject(line: Buffer, start: number): { end: number; isClosed: boolean } {
  let depth = 0
  let isInString = false
  for (let at = start; at < line.length; at++) {
    const byte = line[at]
    if (byte === NUL) return { end: at, isClosed: false }
    if (byte === QUOTE) isInString = !isInString
    else if (isInString) at += byte === BACKSLASH ? 1 : 0
    else if (byte === OPEN) depth++
    else if (byte === CLOSE && --depth === 0) return { end: at + 1, isClosed: true }
  }
  return { end: line.length, isClosed: false }
}

/** Parsed, a line of nothing but `{},` takes twenty times its size in memory. */
const MAX_CONTAINERS = 1_000_000
const OPEN_LIST = 0x5b

export function isTooComplex(line: Buffer): boolean {
  let count = 0
  let isInString = false
  for (let at = 0; at < line.length && count <= MAX_CONTAINERS; at++) {
    const byte = line[at]
    if (byte === QUOTE) isInString = !isInString
    else if (isInString) at += byte === BACKSLASH ? 1 : 0
    else if (byte === OPEN || byte === OPEN_LIST) count++
  }
  return count > MAX_CONTAINERS
}
