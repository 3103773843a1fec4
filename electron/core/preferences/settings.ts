import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { PATH_LISTS, type Settings } from '../../../shared/models/settings'
import type { Context } from '../context'
import { forgetProject, rereadHistories } from '../ingest/forget'
import { absolutePath } from '../projects/given-paths'
import { locate } from '../projects/locate'
import { oweBackup } from '../sync/keep-up'
import { statOrNull } from '../system/files'

export async function updateSettings(
  context: Context,
  given: ParsedInput<'settings.update'>,
): Promise<Output<'settings.update'>> {
  const change = { ...given } as Partial<Settings>
  for (const name of PATH_LISTS) {
    const paths = given[name]?.map((typed) => absolutePath(context, typed))
    if (!paths) continue
    change[name] = [...new Set(paths)]
    // A project that is gone can still be pinned or excluded.
    if (name === 'pinnedProjects' || name === 'excludedProjects') continue
    for (const path of paths.filter((one) => !context.settings[name].includes(one)))
      requireExisting(path, name === 'handoffFiles' ? 'file' : 'folder')
  }
  const before = context.settings.excludedProjects
  const added = (change.excludedProjects ?? []).filter((project) => !before.includes(project))
  change.excludedProjects &&= change.excludedProjects.filter((project) => before.includes(project))

  await context.settingsFile.update(() => change)
  for (const folder of added) await forgetProject(context, locate(context, folder).project)
  if (before.some((project) => !context.settings.excludedProjects.includes(project))) {
    await context.archive.write(() => rereadHistories(context))
  }
  oweBackup(context)
  context.changed('settings', 'projects', 'status')
  return context.settingsFile.read()
}

function requireExisting(path: string, kind: 'file' | 'folder'): void {
  const stats = statOrNull(path)
  if (kind === 'file' ? stats?.isFile() : stats?.isDirectory()) return
  throw new BatonError('not-found', `${path} ${stats ? `is not a ${kind}` : 'does not exist'}.`, {
    path,
  })
}
