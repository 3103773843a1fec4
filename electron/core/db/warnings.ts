import type { Warning } from '../../../shared/models/basics'
import { formatCount } from '../../../shared/format/amount'
import { type Damage, type DamageCause, MAX_LINE_BYTES } from '../transcripts/lines'
import type { Mirror } from './open'

/** Damage that goes on where the last ended is one stretch, however the file was read. */
export function saveDamage(mirror: Mirror, fileId: number, damage: Damage): void {
  const { changes } = mirror.run(
    `UPDATE damage SET byteLength = byteLength + :byteLength
     WHERE fileId = :fileId AND byteOffset + byteLength = :byteOffset AND byteOffset =
       (SELECT max(byteOffset) FROM damage WHERE fileId = :fileId)`,
    { ...damage, fileId },
  )
  if (changes > 0) return
  const sql = 'REPLACE INTO damage VALUES (:fileId, :byteOffset, :byteLength, :line, :cause)'
  mirror.run(sql, { ...damage, fileId })
}

const CAUSES: Record<DamageCause, string> = {
  torn: 'is not a whole record',
  nul: 'holds NUL bytes',
  'too-long': `is longer than ${MAX_LINE_BYTES / 2 ** 20} MB`,
  'too-complex': 'has too many nested parts to be read',
}

interface DamagedFile {
  path: string
  line: number
  cause: DamageCause
  lineCount: number
  bytes: number
}

/** One for each damaged file, of one session or of all. */
export function damageWarnings(mirror: Mirror, sessionId: string | null = null): Warning[] {
  const files = mirror.all<DamagedFile>(
    `SELECT path, min(line) AS line, cause, count(DISTINCT line) AS lineCount, sum(byteLength) AS bytes
     FROM damage CROSS JOIN files ON files.id = fileId
     WHERE :sessionId IS NULL OR sessionId = :sessionId GROUP BY path`,
    { sessionId },
  )
  return files.map(({ path, line, cause, lineCount, bytes }) => {
    const others =
      lineCount > 1 ? `, with damage on ${formatCount(lineCount - 1, 'later line')}` : ''
    const skipped = `Baton skipped ${formatCount(bytes, 'byte')} and read the rest.`
    return { path, message: `Line ${line} ${CAUSES[cause]}${others}. ${skipped}` }
  })
}

/** Damage to the last line is what any crash can leave, and does not count. */
export function isDamagedWithin(mirror: Mirror, file: { id: number; lineCount: number }): boolean {
  const sql = 'SELECT 1 FROM damage WHERE fileId = ? AND line < ?'
  return mirror.get(sql, file.id, file.lineCount) !== undefined
}

/** Replaces the problems of one area of work. Takes the write lock only if they differ. */
export async function setProblems(
  mirror: Mirror,
  area: string,
  problems: readonly Warning[],
): Promise<boolean> {
  const wanted = new Map(problems.map(({ path, message }) => [path, message]))
  const known = mirror.all<Warning>('SELECT path, message FROM problems WHERE area = ?', area)
  const isSame = ({ path, message }: Warning): boolean => wanted.get(path) === message
  if (known.length === wanted.size && known.every(isSame)) return false
  await mirror.write(() => {
    mirror.run('DELETE FROM problems WHERE area = ?', area)
    for (const [path, message] of wanted) {
      mirror.run('INSERT INTO problems VALUES (?, ?, ?)', area, path, message)
    }
  })
  return true
}

export function allWarnings(mirror: Mirror): Warning[] {
  const problems = mirror.all<Warning>(
    `SELECT path, message FROM problems
     UNION SELECT path, problem FROM handoffFiles WHERE problem IS NOT NULL`,
  )
  return [...problems, ...damageWarnings(mirror)]
}
