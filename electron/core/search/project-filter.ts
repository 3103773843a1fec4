import { baseName } from '../../../shared/format/path'
import type { Context } from '../context'
import { locate } from '../projects/locate'
import { statOrNull } from '../system/files'
import { absolutePath } from '../projects/given-paths'

const FOLDER = /^(?:\.\.?|~)(?:$|[\\/])|^(?:[a-z]:)?[\\/]/i

const fold = (text: string): string => text.normalize('NFC').toLowerCase()

/**
 * The projects and worktrees that a `project:` value stands for. A whole name or path wins over a
 * part, so that `shop` can be searched without `shop-admin`.
 */
export function placesNamed(context: Context, typed: string): string[] {
  const known = context.mirror.all<{ project: string; worktree: string | null }>(
    `SELECT project, worktree FROM folders
     UNION SELECT project, worktree FROM handoffs WHERE project IS NOT NULL`,
  )
  const projects = [...new Set(known.map(({ project }) => project))]
  const places = [...new Set([...projects, ...known.flatMap(({ worktree }) => worktree ?? [])])]
  const isFolder = FOLDER.test(typed)
  const given = isFolder ? absolutePath(context, typed) : typed.replace(/\/$/, '')
  if (isFolder) {
    const worktree = statOrNull(given) ? locate(context, given).worktree : given
    if (places.includes(worktree)) return [worktree]
  }

  const wanted = fold(given)
  if (/[\\/]/.test(typed) || isFolder) return places.filter((place) => fold(place).includes(wanted))
  const whole = projects.filter((project) => fold(baseName(project)) === wanted)
  return whole.length > 0
    ? whole
    : projects.filter((project) => fold(baseName(project)).includes(wanted))
}
