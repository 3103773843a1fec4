import fs from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../shared/errors'
import { causeOf, isGone, statOrNull } from '../system/files'
import { isFolderGone, watchMethod } from './method'
import { type PolledFolder, pollFolders } from './poll'

/** `name` is null where the system does not say what changed. */
export type Listener = (name: string | null) => void

export interface Wish {
  folder: string
  listener: Listener
  /** Native on macOS and Windows. On Linux it would spend a watch on every file. */
  isRecursive?: boolean
  /** It lies in a folder of the user's, who must stay free to move that. */
  isInProject?: boolean
  /** The files in it that are polled where a watch will not do. */
  polledNames?: () => readonly string[]
}

export interface FolderWatch {
  /** Watches these and no others. True if any is new: look at it again, since it was unwatched. */
  set: (wishes: Iterable<Wish>) => boolean
  /** Folders that must be polled instead, with the reason. They are not tried again. */
  failures: ReadonlyMap<string, string>
  close: () => void
}

/** Network shares and the Windows drives of WSL accept a watch, and then report nothing. */
const SILENT_FOLDER = /^(?:\\\\|\/mnt\/[a-z]\/)/

export function watchFolders(
  onFailure: () => void,
  platform: string = process.platform,
): FolderWatch {
  const watchers = new Map<string, fs.FSWatcher>()
  const failures = new Map<string, string>()
  const poll = pollFolders()
  let listeners = new Map<string, Listener[]>()

  const composed = (name: string): string => (platform === 'darwin' ? name.normalize('NFC') : name)

  function stop(folder: string): void {
    watchers.get(folder)?.close()
    watchers.delete(folder)
  }

  function notify(folder: string, name: string | null): void {
    for (const listener of listeners.get(folder) ?? []) listener(name)
  }

  function fail(folder: string, error: unknown): void {
    stop(folder)
    if (isGone(error) || !fs.existsSync(folder)) return
    failures.set(folder, causeOf(error))
    onFailure()
  }

  function start({ folder, isRecursive = false }: Wish): void {
    try {
      if (SILENT_FOLDER.test(folder)) throw new Error('it is on a shared drive')
      const watcher = fs.watch(folder, { recursive: isRecursive }, (event, name) => {
        const isSelf = isFolderGone(platform, folder, event, name)
        if (isSelf) stop(folder)
        notify(folder, isSelf || name === null ? null : composed(name))
      })
      watcher.on('error', (error) => {
        fail(folder, error)
        notify(folder, null)
      })
      watchers.set(folder, watcher)
    } catch (error) {
      fail(folder, error)
    }
  }

  return {
    failures,
    set(wishes) {
      listeners = new Map()
      const before = watchers.size
      const polled: PolledFolder[] = []
      for (const wish of wishes) {
        const { folder, listener, isInProject = false, polledNames } = wish
        const { isWatched, isPolled } = watchMethod(platform, isInProject)
        // A list that cannot be had is for the next refresh to report.
        const named = (): readonly string[] => (polledNames && tryOrNull(polledNames)) ?? []
        if (isPolled)
          polled.push({ folder, listener, names: isWatched ? named : () => [null, ...named()] })
        if (!isWatched) continue
        listeners.set(folder, [...(listeners.get(folder) ?? []), listener])
        if (!watchers.has(folder) && !failures.has(folder)) start(wish)
      }
      poll.set(polled)
      const hasNew = watchers.size > before
      for (const folder of [...watchers.keys(), ...failures.keys()]) {
        if (listeners.has(folder)) continue
        stop(folder)
        failures.delete(folder)
      }
      return hasNew
    },
    close() {
      poll.set([])
      for (const folder of [...watchers.keys()]) stop(folder)
    },
  }
}

/** Notices a file or folder appearing, through the nearest folder above it that exists. */
export function wishFor(target: string, onChange: () => void): Wish {
  const folder = path.dirname(target)
  if (folder !== target && !fs.existsSync(folder)) return wishFor(folder, onChange)
  const listener: Listener = (name) => {
    if (name === null || name === path.basename(target)) onChange()
  }
  // A folder changes with each of its entries, which is no news to those who wait for it.
  const polledNames = (): string[] =>
    statOrNull(target)?.isDirectory() ? [] : [path.basename(target)]
  return { folder, listener, polledNames }
}
