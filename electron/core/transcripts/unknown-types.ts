import type { Entry } from './events'

/** By the name of a record type that Baton does not know. The version is the latest to write it. */
export type UnknownTypes = Record<string, { count: number; version: string | null }>

const MAX_TYPES = 20

/** For a reader: names the type unless it is among those that it reads or knowingly skips. */
export function markUnknown(type: string, known: ReadonlySet<string>): Pick<Entry, 'unknownType'> {
  if (known.has(type)) return {}
  // The name is printed, so it must be no more than a name.
  return { unknownType: /^[a-z][\w./:-]{0,79}$/i.test(type) ? type : '(unnamed)' }
}

export function countUnknown(types: UnknownTypes, type: string, version: string | null): void {
  const earlier = Object.hasOwn(types, type) ? types[type] : undefined
  if (earlier || Object.keys(types).length < MAX_TYPES) {
    types[type] = { count: (earlier?.count ?? 0) + 1, version }
  }
}
