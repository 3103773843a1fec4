import type { z } from 'zod'
import { BatonError } from '../../../shared/errors'
import type { Database } from '../system/database'

/** Whom a record is about. Forgetting either removes the record. */
export interface Owner {
  sessionId?: string | null
  project?: string | null
}

/** Small JSON values of one kind, by key. Change them inside `archive.write`. */
export interface Records<Value> {
  kind: string
  get: (archive: Database, key: string) => Value | null
  all: (archive: Database) => Map<string, Value>
  keys: (archive: Database) => string[]
  /** Of a record that exists. Its owner stays. */
  update: (archive: Database, key: string, value: Value) => void
  put: (archive: Database, key: string, value: Value, owner?: Owner) => void
  remove: (archive: Database, key: string) => void
}

/** For `record-kinds.ts` only. The schema is built on first use, since a hook reads few kinds. */
export function defineRecords<Value>(
  kind: string,
  buildSchema: () => z.ZodType<Value>,
): Records<Value> {
  let schema: z.ZodType<Value> | undefined
  function parse({ path }: Database, key: string, json: string): Value {
    try {
      return (schema ??= buildSchema()).parse(JSON.parse(json))
    } catch (cause) {
      const message = `Cannot read ${path}: its ${kind} record for ${key} is damaged.`
      throw new BatonError('unreadable', message, { path, cause })
    }
  }
  return {
    kind,
    get(archive, key) {
      const [json] = archive.column<string>(
        'SELECT value FROM records WHERE kind = ? AND key = ?',
        kind,
        key,
      )
      return json === undefined ? null : parse(archive, key, json)
    },
    all(archive) {
      const rows = archive.all<{ key: string; value: string }>(
        'SELECT key, value FROM records WHERE kind = ?',
        kind,
      )
      return new Map(rows.map(({ key, value }) => [key, parse(archive, key, value)]))
    },
    keys: (archive) => archive.column('SELECT key FROM records WHERE kind = ?', kind),
    update(archive, key, value) {
      const sql = 'UPDATE records SET value = ? WHERE kind = ? AND key = ?'
      archive.run(sql, JSON.stringify(value), kind, key)
    },
    put(archive, key, value, { sessionId = null, project = null } = {}) {
      const sql = 'REPLACE INTO records VALUES (?, ?, ?, ?, ?)'
      archive.run(sql, kind, key, sessionId, project, JSON.stringify(value))
    },
    remove: (archive, key) =>
      void archive.run('DELETE FROM records WHERE kind = ? AND key = ?', kind, key),
  }
}

/** So that forgetting the project under its new name removes them. */
export function moveRecords(archive: Database, fromProject: string, toProject: string): void {
  archive.run('UPDATE records SET project = ? WHERE project = ?', toProject, fromProject)
}

/** The value of a kind of record. */
export type Stored<Kind> = Kind extends Records<infer Value> ? Value : never
