import path from 'node:path'
import { namesIn } from '../../system/files'

export const TASKS = '.canon/tasks'
/** Earlier releases used the second. */
const FOLDERS = [TASKS, '.claude/tasks']
const MAP_NAME = /^session-.+\.md$/

/** The task board's files, which lie beside the session maps. */
export function boardFiles(project: string): string[] {
  return FOLDERS.flatMap((folder) =>
    namesIn(path.join(project, folder))
      .filter((name) => name.endsWith('.md') && !MAP_NAME.test(name))
      .map((name) => path.join(project, folder, name)),
  )
}
