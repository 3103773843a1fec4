import fs from 'node:fs'
import path from 'node:path'
import { causeOf, isGone } from '../system/files'

/** `name` is null where the system does not say what changed. */
export type Listener = (name: string | null) => void

export interface Wish {
  folder: string
  listener: Listener
  /** Native on macOS and Windows. On Linux it would spend a watch on every file. */
  isRecursive?: boolean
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

export function watchFolders(onFailure: () => void): FolderWatch {
  const watchers = new Map<string, fs.FSWatcher>()
  const failures = new Map<string, string>()
  let listeners = new Map<string, Listener[]>()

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
        // A folder that is removed or replaced reports its own name, and nothing after that.
        const isSelf = event === 'rename' && name === path.basename(folder)
        if (isSelf) stop(folder)
        notify(folder, isSelf ? null : name)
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
      for (const wish of wishes) {
        listeners.set(wish.folder, [...(listeners.get(wish.folder) ?? []), wish.listener])
        if (!watchers.has(wish.folder) && !failures.has(wish.folder)) start(wish)
      }
      const hasNew = watchers.size > before
      for (const folder of [...watchers.keys(), ...failures.keys()]) {
        if (listeners.has(folder)) continue
        stop(folder)
        failures.delete(folder)
      }
      return hasNew
    },
    close: () => [...watchers.keys()].forEach(stop),
  }
}

/** Notices a file or folder appearing, through the nearest folder above it that exists. */
export function wishFor(target: string, onChange: () => void): Wish {
  const folder = path.dirname(target)
  if (folder !== target && !fs.existsSync(folder)) return wishFor(folder, onChange)
  const listener: Listener = (name) => {
    if (name === null || name === path.basename(target)) onChange()
  }
  return { folder, listener }
}
