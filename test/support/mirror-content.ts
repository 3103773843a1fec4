import Sqlite from 'better-sqlite3'

/** All that a mirror says, without the ids that depend on the order in which it was filled. */
export function mirrorContent(mirrorPath: string) {
  const mirror = new Sqlite(mirrorPath)
  const all = (sql: string) => mirror.prepare(sql).raw().all()
  const byFile = (table: string, columns: string) =>
    all(
      `SELECT f.path, ${columns} FROM ${table} t LEFT JOIN files f ON f.id = t.fileId ORDER BY f.path, ${columns}`,
    )
  const terms = (index: string) => {
    mirror.exec(`CREATE VIRTUAL TABLE temp.${index}Terms USING fts5vocab(main, ${index}, row)`)
    return all(`SELECT * FROM ${index}Terms`)
  }
  try {
    return {
      integrity: all('PRAGMA integrity_check'),
      files: all(
        `SELECT path, sessionId, source, isListed, cwd, title, size, crc, lineCount, nextSeq, facts
         FROM files ORDER BY path`,
      ),
      messages: byFile('messages', 'seq, kind, callSeq, key, atMs, byteOffset, part, text'),
      damage: byFile('damage', 'line, byteOffset, byteLength'),
      touchedFiles: byFile('touchedFiles', 't.path'),
      handoffs: all('SELECT id, path, state, project, sessionId, text FROM handoffs ORDER BY id'),
      terms: ['proseIndex', 'toolIndex', 'handoffIndex', 'passageIndex'].map(terms),
    }
  } finally {
    mirror.close()
  }
}
