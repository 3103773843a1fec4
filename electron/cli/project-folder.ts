import path from 'node:path'
import { gitFoldersOf } from '../core/projects/repository'
import { realPathOrNull } from '../core/system/canonical-path'
import { relativeInside, statOrNull } from '../core/system/files'
import { tell } from './output/streams'
import type { Run } from './run'

const STICKY_BIT = 0o1000

/**
 * Brings a folder's project up to date, and returns the folder to ask about. Outside git nothing
 * marks where a project starts, so a folder that is none itself stands for the nearest one above.
 */
export async function refreshFolder(run: Run, typed: string): Promise<string> {
  const folder = path.resolve(typed)
  await run.refresh({ project: folder })
  if (!statOrNull(folder)?.isDirectory()) return folder
  const line = foldersUpFrom(realPathOrNull(folder) ?? folder, run.home)
  if (line.length < 2 || line.some((one) => gitFoldersOf(one))) return folder

  const { excludedProjects } = (await run.call('settings.get', {})).settings
  for (const [levelsUp, candidate] of line.entries()) {
    if (excludedProjects.includes(candidate)) break
    if (levelsUp > 0) await run.refresh({ project: candidate })
    const projects = await run.call('projects.list', {})
    if (!projects.some((project) => project.path === candidate)) continue
    if (levelsUp === 0) break
    tell(`Using the project in ${run.tilde(candidate)}.`)
    return candidate
  }
  return folder
}

/** A session or a file in the home folder, or in one such as /tmp, says nothing of what is below. */
function foldersUpFrom(folder: string, home: string): string[] {
  const realHome = realPathOrNull(home) ?? home
  const line = []
  for (let one = folder; one !== path.dirname(one); one = path.dirname(one)) {
    const isShared = ((statOrNull(one)?.mode ?? 0) & STICKY_BIT) !== 0
    if (isShared || relativeInside(one, realHome) !== null) break
    line.push(one)
  }
  return line
}
