import type { CoreEvent, Subject } from '../../shared/events'
import type { Warning } from '../../shared/models/basics'
import type { Progress } from '../../shared/models/status'
import type { Settings } from '../../shared/models/settings'
import { type Archive, openArchive } from './archive/open'
import { createSettingsFile, type SettingsFile } from './archive/settings'
import { type Mirror, openMirror } from './db/open'
import { isCorruption, setMirrorAside } from './db/set-aside'
import type { Clock } from './system/clock'
import { isIntact } from './system/database'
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
    warnings: Warning[]
  }
  emit: (event: CoreEvent) => void
  changed: (...subjects: Subject[]) => void
  /** Aborted when the core closes. */
  signal: AbortSignal
  /** True if the open mirror is no longer the file at its path. The next use opens that one. */
  dropReplacedMirror: () => boolean
  /** True if the error showed the mirror to be corrupt. The next use starts an empty one. */
  dropCorruptMirror: (error: unknown) => boolean
  closeDatabases: () => void
}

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
    dropReplacedMirror() {
      if (!mirror || statOrNull(mirror.path)?.ino === mirror.inode) return false
      mirror.close()
      mirror = null
      return true
    },
    dropCorruptMirror(error) {
      // SQLite does not say which database it means, and the archive must never be the one replaced.
      if (!mirror || !isCorruption(error) || !isIntact(getArchive())) return false
      mirror.close()
      setMirrorAside(mirror.path, mirror.inode)
      mirror = null
      return true
    },
    closeDatabases() {
      mirror?.close()
      archive?.close()
      mirror = null
      archive = null
    },
  }
}
