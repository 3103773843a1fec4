import path from 'node:path'
import { namesIn, statOrNull } from '../../system/files'

export const TASKS = '.canon/tasks'
/** Earlier releases used the second. */
const FOLDERS = [TASKS, '.claude/tasks']
const MAP_NAME = /^session-.+\.md$/

function filesIn(project: string, isWanted: (name: string) => boolean): string[] {
  return FOLDERS.flatMap((folder) =>
    namesIn(path.join(project, folder))
      .filter(isWanted)
      .map((name) => path.join(project, folder, name)),
  )
}

export const boardFiles = (project: string): string[] =>
  filesIn(project, (name) => name.endsWith('.md') && !MAP_NAME.test(name))

export function newestMap(project: string): { path: string; modifiedMs: number } | null {
  const maps = filesIn(project, (name) => MAP_NAME.test(name)).flatMap((file) => {
    const stats = statOrNull(file)
    return stats?.isFile() ? { path: file, modifiedMs: stats.mtimeMs } : []
  })
  return maps.sort((a, b) => b.modifiedMs - a.modifiedMs)[0] ?? null
}
