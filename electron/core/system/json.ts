// Records are read field by field, not through a schema: their shape changes with every release
// of an agent, and this runs on every line of gigabytes.

import { tryOrNull } from '../../../shared/errors'

export type JsonObject = Record<string, unknown>

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const EMPTY: JsonObject = Object.freeze({})

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY
}

export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : []
}

/** Null for an empty string too. */
export function asText(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null
}

export function asNumber(value: unknown): number | null {
  return typeof value === 'number' && Number.isFinite(value) ? value : null
}

const LAST_PLAUSIBLE_MS = Date.UTC(2200, 0)

/** Reads ISO 8601 or epoch milliseconds. */
export function asTimeMs(value: unknown): number | null {
  const ms = typeof value === 'string' ? Date.parse(value) : asNumber(value)
  return ms !== null && ms > 0 && ms < LAST_PLAUSIBLE_MS ? Math.floor(ms) : null
}

export function parseObject(text: string): JsonObject | null {
  const value = tryOrNull((): unknown => JSON.parse(text))
  return isObject(value) ? value : null
}

const MAX_DEPTH = 12

/** Every string in a value, in order. */
export function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value]
  if (typeof value !== 'object' || value === null || depth >= MAX_DEPTH) return []
  return Object.values(value).flatMap((inner) => stringsIn(inner, depth + 1))
}
