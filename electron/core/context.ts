import { BatonError } from '../../shared/errors'
import type { CoreEvent, Subject } from '../../shared/events'
import type { Warning } from '../../shared/models/basics'
import type { Progress } from '../../shared/models/status'
import type { Settings } from '../../shared/models/settings'
import { isSound } from './archive/connect'
import { type Archive, openArchive } from './archive/open'
import { restoreDatabase } from './archive/restore-database'
import { createSettingsFile, type SettingsFile } from './archive/settings'
import { type Mirror, openMirror } from './db/open'
import { isCorruption, setMirrorAside } from './db/set-aside'
import type { Clock } from './system/clock'
import { type Chores, createChores } from './system/chores'
import { type Database, isMalformed } from './system/database'
import { statOrNull } from './system/files'
import type { Log } from './system/log'
import type { Places } from './system/places'
import type { Machine } from './system/programs'

export interface CoreOptions {
  places: Places
  clock: Clock
  log: Log
  /** The built `electron/indexer` entry. With it, long indexing runs on a thread of its own. */
  indexerEntry?: URL
  /** Replaces the system's id of this boot, since a test cannot restart the computer. */
  bootId?: () => Promise<string | null>
  /** Where teams find git, `gh` and their keys. This process's own, unless given. */
  machine?: Machine
}

/** What handlers and ingest work with. The databases open on first use. */
export interface Context extends CoreOptions {
  readonly mirror: Mirror
  readonly archive: Archive
  readonly settings: Settings
  settingsFile: SettingsFile
  /** What this process is doing, and the trouble that it alone knows of. */
  activity: {
    progress: Progress | null
    hasScanned: boolean
    isWatching: boolean
    /** While watching: reads what has changed. False if only a look at every transcript can tell. */
    readWatchedChanges?: () => Promise<boolean>
    /** To be asked once `readWatchedChanges` has said yes. */
    areHandoffsCurrent?: () => boolean
    warnings: Warning[]
  }
  emit: (event: CoreEvent) => void
  changed: (...subjects: Subject[]) => void
  /** Aborted when the core closes. */
  signal: AbortSignal
  /** Copies and backups that follow an answer. */
  chores: Chores
  /** True if an open database is no longer the file at its path. The next use opens that one. */
  dropReplacedDatabases: () => boolean
  /** True if the error showed a database to be damaged. The archive's is restored, the mirror emptied. */
  dropDamagedDatabase: (error: unknown) => boolean
  closeDatabases: () => void
}

/** Appends are gathered, since each write to a copy starts a new gzip member. */
const CHORE_DELAY_MS = 3000

export function createContext(
  options: CoreOptions,
  emit: Context['emit'],
  signal: AbortSignal,
): Context {
  let mirror: Mirror | null = null
  let archive: Archive | null = null
  const activity: Context['activity'] = {
    progress: null,
    hasScanned: false,
    isWatching: false,
    warnings: [],
  }
  const getArchive = (): Archive => (archive ??= openArchive(options.places.archiveDir))
  const settingsFile = createSettingsFile(options.places.archiveDir, getArchive)
  const chores = createChores(CHORE_DELAY_MS, (error) => {
    options.log.error('Could not bring the archive up to date', error)
    if (dropDamagedDatabase(error)) emit({ type: 'changed', subjects: ['settings', 'status'] })
  })

  function dropDamagedDatabase(error: unknown): boolean {
    const isOfArchive = error instanceof BatonError && error.path === archive?.path
    if (!isOfArchive && !isMalformed(error) && !isCorruption(error)) return false
    // SQLite does not say which database it means.
    if (archive && !isSound(archive.path)) {
      archive.close()
      restoreDatabase(archive)
      archive = null
      return true
    }
    if (!mirror || !isCorruption(error)) return false
    mirror.close()
    setMirrorAside(mirror.path, mirror.inode)
    mirror = null
    return true
  }

  return {
    ...options,
    get mirror() {
      return (mirror ??= openMirror(options.places.mirrorPath))
    },
    get archive() {
      return getArchive()
    },
    get settings() {
      return settingsFile.read().settings
    },
    settingsFile,
    activity,
    emit(event) {
      if (event.type === 'progress') activity.progress = event.progress
      emit(event)
    },
    changed: (...subjects) => emit({ type: 'changed', subjects }),
    signal,
    chores,
    dropReplacedDatabases() {
      const isReplaced = (open: Database | null): boolean =>
        open !== null && statOrNull(open.path)?.ino !== open.inode
      const replaced = [mirror, archive].filter(isReplaced)
      for (const database of replaced) database?.close()
      if (replaced.includes(mirror)) mirror = null
      if (replaced.includes(archive)) archive = null
      return replaced.length > 0
    },
    dropDamagedDatabase,
    closeDatabases() {
      mirror?.close()
      archive?.close()
      mirror = null
      archive = null
    },
  }
}
