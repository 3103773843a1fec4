import { BatonError } from '../../../shared/errors'
import { forgetMarks } from '../archive/record-kinds'
import type { Context } from '../context'
import { locate } from './locate'

export function isExcludedProject({ settings }: Context, project: string | null): boolean {
  return project !== null && settings.excludedProjects.includes(project)
}

export function refuseExcluded(context: Context, project: string): void {
  if (!isExcludedProject(context, project)) return
  const message = `${project} is excluded, since you had Baton forget it. Add the folder to read it again.`
  throw new BatonError('refused', message, { path: project })
}

export function isExcludedFolder(context: Context, cwd: string | null): boolean {
  if (cwd === null || context.settings.excludedProjects.length === 0) return false
  // A plain folder stays excluded when a repository is started above it.
  return isExcludedProject(context, cwd) || isExcludedProject(context, locate(context, cwd).project)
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
