import type { Commit } from '../git/commits'
import type { Mirror } from './open'

/** What was last learnt from a project's git history. */
export interface RepositoryState {
  stamp: string
  /** Handoffs that git tracks, wherever they lie. Relative to the main worktree. */
  trackedHandoffs: string[]
  /** Each as `<blob> <path>`. */
  importedBlobs: string[]
}

export function repositoryState(mirror: Mirror, project: string): RepositoryState {
  const row = mirror.get<Record<keyof RepositoryState, string>>(
    'SELECT * FROM repositories WHERE project = ?',
    project,
  )
  const list = (json = '[]'): string[] => JSON.parse(json) as string[]
  return {
    stamp: row?.stamp ?? '',
    trackedHandoffs: list(row?.trackedHandoffs),
    importedBlobs: list(row?.importedBlobs),
  }
}

export function saveRepositoryState(mirror: Mirror, project: string, state: RepositoryState): void {
  const lists = [state.trackedHandoffs, state.importedBlobs].map((list) => JSON.stringify(list))
  mirror.run('REPLACE INTO repositories VALUES (?, ?, ?, ?)', project, state.stamp, ...lists)
}

/** The archive is one more history to import, and has the row of no project. */
const ARCHIVE = ''

export const archiveStamp = (mirror: Mirror): string => repositoryState(mirror, ARCHIVE).stamp

export function saveArchiveStamp(mirror: Mirror, stamp: string): void {
  saveRepositoryState(mirror, ARCHIVE, { stamp, trackedHandoffs: [], importedBlobs: [] })
}

export const knownCommitIds = (mirror: Mirror, project: string): string[] =>
  mirror.column('SELECT sha FROM commits WHERE project = ?', project)

export function replaceCommits(mirror: Mirror, project: string, commits: readonly Commit[]): void {
  mirror.run('DELETE FROM commits WHERE project = ?', project)
  for (const commit of commits) {
    const sql = 'REPLACE INTO commits VALUES (:project, :sha, :at, :subject, :author)'
    mirror.run(sql, { ...commit, project })
  }
}

export function removeProjectRows(mirror: Mirror, project: string): void {
  for (const table of ['commits', 'repositories', 'handoffFiles', 'teamFolders']) {
    mirror.run(`DELETE FROM ${table} WHERE project = ?`, project)
  }
  mirror.run('DELETE FROM problems WHERE path = ?', project)
}

/** The next refresh then reads every history again. */
export function forgetImports(mirror: Mirror): void {
  mirror.exec('DELETE FROM repositories; UPDATE handoffWrites SET isImported = 0')
}
