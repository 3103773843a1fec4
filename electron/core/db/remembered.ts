// Each keystroke of a search asks most of what the one before it asked, about the words already typed.
import QuickLRU from 'quick-lru'
import type { Parameter } from '../system/database'
import type { Mirror } from './open'

const MAX_ANSWERS = 300
/** A pause this long ends the typing, and frees the answers. */
const KEPT_MS = 10_000

/** The first counts the commits of other connections, and the last this one's changes. */
const VERSION = `SELECT data_version || ' ' || schema_version || ' ' || total_changes()
  FROM pragma_data_version, pragma_schema_version`

interface Memory {
  version: string | undefined
  reader: Mirror
  timer: NodeJS.Timeout
}

const memories = new WeakMap<Mirror, Memory>()

/**
 * The mirror, but answering from memory what was asked since it last changed. Use it within one
 * snapshot, and do not alter its answers.
 */
export function remembered(mirror: Mirror): Mirror {
  const [version] = mirror.column<string>(VERSION)
  const known = memories.get(mirror)
  clearTimeout(known?.timer)
  const reader = known && known.version === version ? known.reader : withMemory(mirror)
  const timer = setTimeout(() => memories.delete(mirror), KEPT_MS).unref()
  memories.set(mirror, { version, reader, timer })
  return reader
}

function withMemory(mirror: Mirror): Mirror {
  const answers = new QuickLRU<string, unknown>({ maxSize: MAX_ANSWERS })
  const numbers = new Map<string, number>()
  const kept =
    (ask: (sql: string, ...parameters: Parameter[]) => unknown) =>
    (sql: string, ...parameters: Parameter[]): never => {
      if (!numbers.has(sql)) numbers.set(sql, numbers.size)
      const key = JSON.stringify([numbers.get(sql), parameters])
      if (!answers.has(key)) answers.set(key, ask(sql, ...parameters))
      return answers.get(key) as never
    }
  const { get, all, column, list } = mirror
  return { ...mirror, get: kept(get), all: kept(all), column: kept(column), list: kept(list) }
}
