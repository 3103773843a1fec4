// Which words each session and handoff uses, and how much. Search ranks whole sessions by this.
import { setImmediate } from 'node:timers/promises'
import { asList } from '../system/database'
import { indexTerms } from './index-terms'
import type { Mirror } from './open'

export const PASSAGE_SCHEMA = `
  -- A stretch of a transcript's prose, its title, or a handoff. No wordCount: it is still to be indexed.
  CREATE TABLE IF NOT EXISTS passages (id INTEGER PRIMARY KEY, wordCount INTEGER);
  CREATE INDEX IF NOT EXISTS owedPassages ON passages (id) WHERE wordCount IS NULL;
  CREATE VIRTUAL TABLE IF NOT EXISTS passageIndex
    USING fts5 (words, content='', contentless_delete=1, tokenize='ascii', detail=none);
  CREATE INDEX IF NOT EXISTS proseInOrder ON messages (fileId, seq) WHERE text IS NOT NULL;
  -- The words of all passages, for other forms and spellings. The commonest tend to come first.
  CREATE TABLE IF NOT EXISTS words (id INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE);
`

/** A file's id, or the negative of a handoff's row. */
export type DocumentId = number

/** An append indexes its passage again, so this bounds the cost of a live session. */
const MESSAGES_PER_PASSAGE = 256
/** The first is the title. */
const PASSAGES_PER_DOCUMENT = 4096
/** A passage has a row in the index for each power of two: the words used about that much. */
const LEVELS = 8

const WEIGHTS = { title: 8, prompt: 3, plan: 2, handoff: 2, reply: 1 }
type Text = [kind: keyof typeof WEIGHTS, text: string]

const WORD = /[a-z0-9\u0080-\uffff]+/g
/** Numbers and hashes have no other forms, and are not misspelled. */
const IN_VOCABULARY = /^\D{2,40}$/

export const firstPassage = (document: DocumentId): number => document * PASSAGES_PER_DOCUMENT
export const passageDocument = (passage: number): DocumentId =>
  Math.floor(passage / PASSAGES_PER_DOCUMENT)
export const passageAt = (fileId: number, seq: number): number =>
  firstPassage(fileId) +
  Math.min(1 + Math.floor(seq / MESSAGES_PER_PASSAGE), PASSAGES_PER_DOCUMENT - 1)

/** For SQL: the rows of `passages` that belong to a document. */
export const passagesIn = (document: string): string =>
  `passages.id BETWEEN ${document} * ${PASSAGES_PER_DOCUMENT}
     AND (${document} + 1) * ${PASSAGES_PER_DOCUMENT} - 1`

/** For a mirror that had no passages. What is read again from its file owes nothing after that. */
export const OWE_PASSAGES = `
  WITH RECURSIVE owed (id, last) AS (
    SELECT id * ${PASSAGES_PER_DOCUMENT}, id * ${PASSAGES_PER_DOCUMENT}
      + min(1 + nextSeq / ${MESSAGES_PER_PASSAGE}, ${PASSAGES_PER_DOCUMENT - 1}) FROM files
    UNION ALL SELECT -rowId * ${PASSAGES_PER_DOCUMENT}, -rowId * ${PASSAGES_PER_DOCUMENT} FROM handoffs
    UNION ALL SELECT id + 1, last FROM owed WHERE id < last)
  INSERT OR IGNORE INTO passages SELECT id, NULL FROM owed;`

export interface Prose {
  id: number
  seq: number
  kind: 'prompt' | 'plan' | 'reply'
  text: string
}

/** The messages of a passage. A title and a handoff have none. */
export function passageProse(mirror: Mirror, passage: number): Prose[] {
  const fileId = passageDocument(passage)
  const at = passage - firstPassage(fileId)
  const end = at === PASSAGES_PER_DOCUMENT - 1 ? Infinity : at * MESSAGES_PER_PASSAGE
  return mirror.all(
    `SELECT id, seq, kind, text FROM messages
     WHERE fileId = +? AND seq >= +? AND seq < +? AND text IS NOT NULL AND kind != 'title'`,
    fileId,
    (at - 1) * MESSAGES_PER_PASSAGE,
    end,
  )
}

function passageTexts(mirror: Mirror, passage: number): Text[] {
  const document = passageDocument(passage)
  if (passage !== firstPassage(document))
    return passageProse(mirror, passage).map(({ kind, text }) => [kind, text])
  const [kind, sql] =
    document < 0
      ? (['handoff', 'SELECT text FROM handoffs WHERE rowId = -?'] as const)
      : ([
          'title',
          "SELECT title FROM files WHERE id = ? AND role = 'session' AND title != ''",
        ] as const)
  return mirror.column<string>(sql, document).map((text) => [kind, text])
}

/** Makes the index say what these passages hold now. Call it in the write that changed them. */
export function indexPassages(mirror: Mirror, passages: Iterable<number>): void {
  const words = new Set<string>()
  const sorted = [...new Set(passages)].sort((a, b) => a - b)
  // Apart, since FTS5 writes a new segment whenever an id falls.
  for (const passage of sorted) removePassage(mirror, passage)
  for (const passage of sorted) addPassage(mirror, passage, words)
  mirror.run(
    'INSERT OR IGNORE INTO words (word) SELECT value FROM json_each(?)',
    asList([...words].filter((word) => IN_VOCABULARY.test(word))),
  )
}

/** Also adds its words to `words`. */
function addPassage(mirror: Mirror, passage: number, words: Set<string>): void {
  const uses = new Map<string, number>()
  let wordCount = 0
  for (const text of passageTexts(mirror, passage)) wordCount += countWords(text, uses)
  if (wordCount === 0) return
  const levels = Array.from({ length: LEVELS }, (): string[] => [])
  uses.forEach((use, word) => {
    levels[Math.min(LEVELS - 1, Math.round(Math.log2(use)))]?.push(word)
    words.add(word)
  })
  mirror.run('INSERT INTO passages VALUES (?, ?)', passage, wordCount)
  levels.forEach((level, at) => {
    const sql = 'INSERT INTO passageIndex (rowid, words) VALUES (?, ?)'
    if (level.length > 0) mirror.run(sql, passage * LEVELS + at, level.join(' '))
  })
}

/** Returns how many it has, and adds each to `uses` with the weight of its kind. */
function countWords([kind, text]: Text, uses: Map<string, number>): number {
  const found = indexTerms(text).toLowerCase().match(WORD) ?? []
  const weight = WEIGHTS[kind]
  for (const word of found) uses.set(word, (uses.get(word) ?? 0) + weight)
  return found.length
}

function removePassage(mirror: Mirror, passage: number): void {
  if (mirror.run('DELETE FROM passages WHERE id = ?', passage).changes === 0) return
  for (let level = 0; level < LEVELS; level++)
    mirror.run('DELETE FROM passageIndex WHERE rowid = ?', passage * LEVELS + level)
}

export function removePassages(mirror: Mirror, document: DocumentId): void {
  const sql = `SELECT id FROM passages WHERE ${passagesIn(':document')}`
  for (const passage of mirror.column<number>(sql, { document })) removePassage(mirror, passage)
}

/** In slices, so that other writers and searches get their turn. */
export async function indexOwedPassages(mirror: Mirror, signal: AbortSignal): Promise<void> {
  const owed = (): number[] =>
    mirror.column('SELECT id FROM passages WHERE wordCount IS NULL LIMIT 100')
  while (owed().length > 0) {
    signal.throwIfAborted()
    await mirror.write(() => indexPassages(mirror, owed()))
    await setImmediate()
  }
}

/** Takes out the words that only deleted passages had. */
export function pruneWords(mirror: Mirror): void {
  mirror.exec(`CREATE VIRTUAL TABLE IF NOT EXISTS temp.passageWords USING fts5vocab (main, passageIndex, row);
    DELETE FROM words WHERE word NOT IN (SELECT term FROM passageWords)`)
}

/** Rows of the index, in order. A passage can have several. */
export type PassageRows = readonly number[]

export const rowsMatching = (mirror: Mirror, expression: string): PassageRows =>
  mirror.list(
    'SELECT json_group_array(rowid) FROM passageIndex WHERE passageIndex MATCH ?',
    expression,
  )

const rowPassage = (row: number): number => Math.floor(row / LEVELS)

/** Calls back once for each document, with about how much it uses the words, times `factor`. */
export function forEachDocument(
  rows: PassageRows,
  factor: number,
  visit: (document: DocumentId, uses: number) => void,
): void {
  for (let at = 0; at < rows.length;) {
    const document = passageDocument(rowPassage(rows[at] ?? 0))
    const end = firstPassage(document + 1) * LEVELS
    let uses = 0
    for (let row; at < rows.length && (row = rows[at] ?? end) < end; at++)
      uses += factor * (1 << (row - rowPassage(row) * LEVELS))
    visit(document, uses)
  }
}

/** The passages of one document among the rows. */
export function passagesAmong(rows: PassageRows, document: DocumentId): number[] {
  function firstRowFrom(passage: number): number {
    let low = 0
    for (let high = rows.length; low < high;) {
      const middle = (low + high) >>> 1
      if ((rows[middle] ?? 0) < passage * LEVELS) low = middle + 1
      else high = middle
    }
    return low
  }
  return rows
    .slice(firstRowFrom(firstPassage(document)), firstRowFrom(firstPassage(document + 1)))
    .map(rowPassage)
}

export function countUses(mirror: Mirror, word: string): number {
  const sql = 'SELECT count(*) FROM passageIndex WHERE passageIndex MATCH ?'
  return mirror.column<number>(sql, `"${word}"`)[0] ?? 0
}

/** The commonest first, roughly. */
export function wordsStartingWith(
  mirror: Mirror,
  prefix: string,
  maxChars: number,
  limit = -1,
): string[] {
  return mirror.list(
    `SELECT json_group_array(word) FROM (SELECT word FROM words
       WHERE word >= :prefix AND word < :prefix || char(0x10ffff) AND length(word) <= :maxChars
       ORDER BY +id LIMIT +:limit)`,
    { prefix, maxChars, limit },
  )
}

export const knownWords = (mirror: Mirror, candidates: Iterable<string>): string[] =>
  mirror.column(
    'SELECT word FROM json_each(?) CROSS JOIN words ON word = value',
    asList(candidates),
  )
