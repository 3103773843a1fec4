import { PASSAGE_SCHEMA } from './passages'
import { WORK_SCHEMA } from './work-marks'

/**
 * Raise this with any change to the schema, or to what is read from a file. A released mirror can hold
 * sessions that exist nowhere else, so upgrade it in place in `upgrade.ts`.
 */
export const MIRROR_VERSION = 4

/** `index-terms.ts` folds and splits the text, so the plainest tokenizer is enough. */
const INDEX = "text, content='', contentless_delete=1, tokenize='ascii'"
const HASH_BYTES = 16 * 1024 * 1024

/** FTS5 merges four segments at a time unless told. With eight, it rewrites each word a third less often. */
export const MERGE_LESS_OFTEN = `INSERT INTO toolIndex (toolIndex, rank) VALUES ('automerge', 8)`

/** Of a row of `files`. Few have any, and an index spares reading the facts of the others. */
export const HAS_SECRETS = `instr(facts, '"secrets":[') > 0`
export const SECRETS_INDEX = `CREATE INDEX filesWithSecrets ON files (sessionId) WHERE ${HAS_SECRETS}`

/** What format 4 has for the list of work in hand, and to find a session's forks. */
export const TASKS_SCHEMA = `
  CREATE TABLE IF NOT EXISTS tasks (fileId INTEGER PRIMARY KEY, stamp TEXT NOT NULL, json TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS sessionsByStart ON files (startedMs) WHERE isListed`

export const SCHEMA = `
  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT UNIQUE, -- Null once retired: its messages are then deleted in slices.
    agent TEXT NOT NULL,
    root TEXT NOT NULL,
    relativePath TEXT NOT NULL,
    role TEXT NOT NULL,
    sessionId TEXT,
    subagentId TEXT,
    source TEXT NOT NULL,
    isListed INTEGER NOT NULL DEFAULT 0, -- The file that stands for its session.
    cwd TEXT,
    title TEXT,
    startedMs INTEGER,
    endedMs INTEGER NOT NULL,
    hasExchanges INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    size INTEGER NOT NULL,
    crc INTEGER NOT NULL,
    tailCrc INTEGER NOT NULL,
    lineCount INTEGER NOT NULL,
    nextSeq INTEGER NOT NULL,
    facts TEXT NOT NULL
  );
  CREATE INDEX filesBySession ON files (sessionId);
  ${SECRETS_INDEX};
  CREATE INDEX sessionsByTime ON files (endedMs, sessionId) WHERE isListed;
  -- These two cover their queries, since reading every file's row takes ten times as long.
  CREATE INDEX sessionsByFolder ON files (cwd, endedMs, source, role, sessionId, isListed) WHERE isListed;
  CREATE INDEX fileStamps ON files (path, stamp, source, size, sessionId);

  ${TASKS_SCHEMA};

  CREATE TABLE folders (cwd TEXT PRIMARY KEY, project TEXT NOT NULL, worktree TEXT NOT NULL)
    WITHOUT ROWID;
  CREATE VIEW sessions AS
    SELECT files.*, project, worktree FROM files LEFT JOIN folders USING (cwd) WHERE isListed;

  -- How files begin that are not indexed, or not yet.
  CREATE TABLE openings (path TEXT PRIMARY KEY, cwd TEXT, sessionId TEXT) WITHOUT ROWID;

  CREATE TABLE messages (
    id INTEGER PRIMARY KEY, -- Grows with time, so that an index yields the newest match first.
    fileId INTEGER NOT NULL,
    kind TEXT NOT NULL,
    seq INTEGER NOT NULL,
    callSeq INTEGER,
    key INTEGER,
    atMs INTEGER,
    byteOffset INTEGER NOT NULL,
    byteLength INTEGER NOT NULL,
    part INTEGER NOT NULL,
    text TEXT -- Prose only. The rest is read back from the file.
  );
  CREATE INDEX messagesInOrder ON messages (fileId, seq);
  CREATE INDEX resultsByCall ON messages (fileId, callSeq) WHERE callSeq IS NOT NULL;

  CREATE VIRTUAL TABLE proseIndex USING fts5 (${INDEX}, prefix='2 3');
  CREATE VIRTUAL TABLE toolIndex USING fts5 (${INDEX});
  CREATE VIRTUAL TABLE handoffIndex USING fts5 (${INDEX});
  INSERT INTO proseIndex (proseIndex, rank) VALUES ('hashsize', ${HASH_BYTES});
  INSERT INTO toolIndex (toolIndex, rank) VALUES ('hashsize', ${HASH_BYTES});
  ${MERGE_LESS_OFTEN};

  CREATE TABLE damage (
    fileId INTEGER NOT NULL,
    byteOffset INTEGER NOT NULL,
    byteLength INTEGER NOT NULL,
    line INTEGER NOT NULL,
    cause TEXT NOT NULL,
    PRIMARY KEY (fileId, byteOffset)
  ) WITHOUT ROWID;

  CREATE TABLE touchedFiles (fileId INTEGER, path TEXT, PRIMARY KEY (fileId, path)) WITHOUT ROWID;

  CREATE TABLE handoffWrites (
    fileId INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    path TEXT NOT NULL,
    isImported INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (fileId, seq, path)
  ) WITHOUT ROWID;

  CREATE TABLE handoffs (
    rowId INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    path TEXT NOT NULL,
    contentHash TEXT NOT NULL,
    project TEXT,
    worktree TEXT,
    state TEXT NOT NULL,
    origin TEXT NOT NULL,
    sessionId TEXT,
    seenMs INTEGER NOT NULL,
    writtenMs INTEGER NOT NULL,
    hasTimeOfDay INTEGER NOT NULL,
    dateSource TEXT NOT NULL,
    dialect TEXT NOT NULL,
    title TEXT,
    headline TEXT,
    nextStep TEXT,
    branch TEXT,
    content TEXT NOT NULL,
    text TEXT NOT NULL
  );
  CREATE INDEX handoffsByPath ON handoffs (path);
  CREATE INDEX handoffsByContent ON handoffs (contentHash);
  CREATE INDEX handoffsByProject ON handoffs (project, writtenMs);
  CREATE INDEX latestHandoffs ON handoffs (project, worktree, dialect, writtenMs, seenMs, state)
    WHERE state != 'earlier';
  CREATE INDEX handoffsByTime ON handoffs (writtenMs, id);

  CREATE TABLE handoffFiles (
    path TEXT PRIMARY KEY,
    project TEXT,
    worktree TEXT,
    stamp TEXT NOT NULL,
    handoffId TEXT, -- Null for a file that is no handoff, or only a dialect's own history.
    problem TEXT,
    teamFolder TEXT -- Set for a team handoff, which team-files.ts looks after.
  ) WITHOUT ROWID;
  CREATE INDEX handoffFilesByTeam ON handoffFiles (teamFolder);
  CREATE INDEX handoffFilesByWorktree ON handoffFiles (worktree);
  CREATE INDEX handoffProblems ON handoffFiles (problem) WHERE problem IS NOT NULL;

  CREATE TABLE teamFolders (folder TEXT PRIMARY KEY, project TEXT NOT NULL, stamp TEXT NOT NULL)
    WITHOUT ROWID;

  CREATE TABLE repositories (
    project TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,
    trackedHandoffs TEXT NOT NULL,
    importedBlobs TEXT NOT NULL
  );

  CREATE TABLE commits (
    project TEXT NOT NULL,
    sha TEXT NOT NULL,
    atMs INTEGER NOT NULL,
    subject TEXT NOT NULL,
    author TEXT NOT NULL,
    PRIMARY KEY (project, sha)
  ) WITHOUT ROWID;
  CREATE INDEX commitsByTime ON commits (atMs);
  CREATE INDEX commitsByProject ON commits (project, atMs);

  CREATE TABLE problems (area TEXT, path TEXT, message TEXT NOT NULL, PRIMARY KEY (area, path))
    WITHOUT ROWID;
  ${PASSAGE_SCHEMA}
  ${WORK_SCHEMA}
`
