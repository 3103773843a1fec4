import { forgetMarks } from '../archive/forget-marks'
import type { Context } from '../context'
import { locate } from './locate'

export function isExcludedProject({ settings }: Context, project: string | null): boolean {
  return project !== null && settings.excludedProjects.includes(project)
}

export function isExcludedFolder(context: Context, cwd: string | null): boolean {
  if (cwd === null || context.settings.excludedProjects.length === 0) return false
  return isExcludedProject(context, locate(context, cwd).project)
}

/** Whether the user had Baton forget this session, or its whole project. */
export function isForgotten(
  context: Context,
  sessionId: string | null,
  cwd: string | null,
): boolean {
  if (sessionId !== null && forgetMarks.get(context.archive, sessionId)) return true
  return isExcludedFolder(context, cwd)
}
