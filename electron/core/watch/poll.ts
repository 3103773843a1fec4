import path from 'node:path'
import { stampOf, statOrNull } from '../system/files'

export interface PolledFolder {
  folder: string
  /** Asked at each look. Null stands for the folder itself, which changes with its list of names. */
  names: () => readonly (string | null)[]
  listener: (name: string | null) => void
}

const POLL_MS = 2000

/** Notices changes by looking, which holds nothing open. What it sees for the first time is one. */
export function pollFolders(): { set: (folders: readonly PolledFolder[]) => void } {
  let polled: readonly PolledFolder[] = []
  let stamps = new Map<string, string | null>()
  let timer: NodeJS.Timeout | undefined

  function look(): void {
    const before = stamps
    stamps = new Map()
    for (const { folder, names, listener } of polled) {
      for (const name of names()) {
        const file = path.join(folder, name ?? '')
        if (!stamps.has(file)) {
          const stats = statOrNull(file)
          stamps.set(file, stats && stampOf(stats))
        }
        if (stamps.get(file) !== (before.get(file) ?? null)) listener(name)
      }
    }
  }

  return {
    set(folders) {
      polled = folders
      // A new timer at each call would put the next look off for as long as calls keep coming.
      timer ??= setInterval(look, POLL_MS)
      if (folders.length > 0) return
      clearInterval(timer)
      timer = undefined
    },
  }
}
