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
]
