/** The tables of format 2, and the columns that a row's seal covers. */
export const SEALED_COLUMNS = {
  copies:
    'id, agent, root, relativePath, generation, role, sessionId, cwd, storedPath, storedBytes, size, crc, tailCrc, stamp, modifiedMs, keptMs',
  blocks: 'copyId, byteOffset, storedOffset, storedLength',
  versions: 'id, path, project, worktree, origin, sessionId, seenMs, bytes',
  prompts: 'id, agent, sessionId, cwd, atMs, textHash, text',
  records: 'kind, key, sessionId, project, value',
}

function sealing([table, columns]: [string, string]): string {
  const seal = (row: string): string => `seal(${columns.replace(/\w+/g, `${row}.$&`)})`
  const add = `INSERT INTO seals VALUES (${seal('new')}) ON CONFLICT DO NOTHING;`
  const remove = `DELETE FROM seals WHERE value = ${seal('old')};`
  // What is appended to a copy can be read from its file again, and calls for no backup.
  const count = 'UPDATE revision SET number = number + 1;'
  const onNewRow = table === 'blocks' ? '' : count
  const onChange = table === 'copies' ? '' : onNewRow
  return `
  INSERT INTO seals SELECT seal(${columns}) FROM ${table};
  CREATE TRIGGER ${table}Added AFTER INSERT ON ${table} BEGIN ${add} ${onNewRow} END;
  CREATE TRIGGER ${table}Changed AFTER UPDATE ON ${table} BEGIN ${remove} ${add} ${onChange} END;
  CREATE TRIGGER ${table}Removed AFTER DELETE ON ${table} BEGIN ${remove} ${onNewRow} END;`
}

/**
 * Migration N takes the archive from format N to N + 1. Add to the end and change none: the
 * archive holds what cannot be rebuilt.
 */
export const MIGRATIONS: readonly string[] = [
  `
  -- One generation of one file. Its bytes are in copies/<storedPath>, as gzip members.
  CREATE TABLE copies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    agent TEXT NOT NULL,
    root TEXT NOT NULL,
    relativePath TEXT NOT NULL,
    generation INTEGER NOT NULL,
    role TEXT NOT NULL,
    sessionId TEXT NOT NULL,
    cwd TEXT,
    storedPath TEXT NOT NULL UNIQUE,
    storedBytes INTEGER NOT NULL,
    size INTEGER NOT NULL,
    crc INTEGER NOT NULL,
    tailCrc INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    modifiedMs INTEGER NOT NULL,
    keptMs INTEGER NOT NULL,
    UNIQUE (root, relativePath, generation)
  );
  CREATE INDEX copiesBySession ON copies (sessionId);

  CREATE TABLE blocks (
    copyId INTEGER NOT NULL REFERENCES copies ON DELETE CASCADE,
    byteOffset INTEGER NOT NULL,
    storedOffset INTEGER NOT NULL,
    storedLength INTEGER NOT NULL,
    PRIMARY KEY (copyId, byteOffset)
  ) WITHOUT ROWID;

  CREATE TABLE versions (
    id TEXT PRIMARY KEY,
    path TEXT NOT NULL,
    project TEXT,
    worktree TEXT,
    origin TEXT NOT NULL,
    sessionId TEXT,
    seenMs INTEGER NOT NULL,
    bytes BLOB NOT NULL
  );
  CREATE INDEX versionsByWriter ON versions (sessionId, id) WHERE sessionId IS NOT NULL;

  CREATE TABLE prompts (
    id INTEGER PRIMARY KEY,
    agent TEXT NOT NULL,
    sessionId TEXT NOT NULL,
    cwd TEXT NOT NULL,
    atMs INTEGER NOT NULL,
    textHash INTEGER NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (sessionId, atMs, textHash)
  );

  CREATE TABLE records (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    sessionId TEXT,
    project TEXT,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, key)
  );
  `,
  `
  -- The stored file as Baton left it, when it was last read through, and what was found damaged.
  ALTER TABLE copies ADD COLUMN storedStamp TEXT NOT NULL DEFAULT '';
  ALTER TABLE copies ADD COLUMN checkedMs INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE copies ADD COLUMN damagedBytes INTEGER NOT NULL DEFAULT 0;

  -- A checksum of each row of the other tables, since SQLite notices no flipped bit in a value.
  CREATE TABLE seals (value INTEGER PRIMARY KEY);
  -- Counts changes, to tell whether a backup is current.
  CREATE TABLE revision (number INTEGER NOT NULL);
  INSERT INTO revision VALUES (0);
  ${Object.entries(SEALED_COLUMNS).map(sealing).join('')}
  `,
]
