// What each system's watches get wrong, and what is done instead.
import path from 'node:path'

export interface WatchMethod {
  isWatched: boolean
  isPolled: boolean
}

/**
 * Windows cannot rename or move a folder while anything in it is watched, so a project is only
 * polled there. Like macOS, it may report no write to a file that stays open, as Codex's do.
 */
export function watchMethod(platform: string, isInProject: boolean): WatchMethod {
  if (platform === 'linux') return { isWatched: true, isPolled: false }
  if (!isInProject) return { isWatched: true, isPolled: true }
  return { isWatched: platform !== 'win32', isPolled: platform === 'win32' }
}

/**
 * Whether an event says that the watched folder itself was removed or replaced. Its watch is then
 * deaf. On Windows it names the full path, and repeats that without end until it is closed.
 */
export function isFolderGone(
  platform: string,
  folder: string,
  event: string,
  name: string | null,
): boolean {
  if (event !== 'rename' || name === null) return false
  return platform === 'win32' ? path.win32.isAbsolute(name) : name === path.posix.basename(folder)
}
