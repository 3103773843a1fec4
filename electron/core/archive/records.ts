import type { Archive } from './open'

/** Whom a record is about. Forgetting either removes the record. */
export interface Owner {
  sessionId?: string | null
  project?: string | null
}

/** Small JSON values of one kind, by key. Change them inside `archive.write`. */
export interface Records<Value> {
  get: (archive: Archive, key: string) => Value | null
  all: (archive: Archive) => Map<string, Value>
  put: (archive: Archive, key: string, value: Value, owner?: Owner) => void
  remove: (archive: Archive, key: string) => void
}

/** `kind` and the shape of `Value` are part of the archive's format: fields can only be added. */
export function recordsOf<Value>(kind: string): Records<Value> {
  const parse = (json: string): Value => JSON.parse(json) as Value
  return {
    get(archive, key) {
      const [json] = archive.column<string>(
        'SELECT value FROM records WHERE kind = ? AND key = ?',
        kind,
        key,
      )
      return json === undefined ? null : parse(json)
    },
    all(archive) {
      const rows = archive.all<{ key: string; value: string }>(
        'SELECT key, value FROM records WHERE kind = ?',
        kind,
      )
      return new Map(rows.map(({ key, value }) => [key, parse(value)]))
    },
    put(archive, key, value, { sessionId = null, project = null } = {}) {
      const sql = 'REPLACE INTO records VALUES (?, ?, ?, ?, ?)'
      archive.run(sql, kind, key, sessionId, project, JSON.stringify(value))
    },
    remove: (archive, key) =>
      void archive.run('DELETE FROM records WHERE kind = ? AND key = ?', kind, key),
  }
}

export function removeRecordsOf(archive: Archive, { sessionId, project }: Owner): void {
  const sql = 'DELETE FROM records WHERE sessionId = ? OR project = ?'
  archive.run(sql, sessionId ?? null, project ?? null)
}

/** So that forgetting the project under its new name removes them. */
export function moveRecords(archive: Archive, fromProject: string, toProject: string): void {
  archive.run('UPDATE records SET project = ? WHERE project = ?', toProject, fromProject)
}
