import type { Mirror } from './open'

const LATEST_SESSIONS = 20
const MOST_FILES = 50

/** The transcripts below a root's folder that an agent may be writing, by their paths from there. */
export const latestTranscripts = (mirror: Mirror, root: string, folder: string): string[] =>
  mirror.column(
    `SELECT substr(relativePath, length(:prefix) + 1) FROM files
     WHERE sessionId IN (SELECT sessionId FROM sessions ORDER BY endedMs DESC LIMIT ${LATEST_SESSIONS})
       AND root = :root AND source = 'transcript' AND instr(relativePath, :prefix) = 1
     ORDER BY endedMs DESC LIMIT ${MOST_FILES}`,
    { root, prefix: `${folder}/` },
  )
