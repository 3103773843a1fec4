import type { Output, ParsedInput } from '../../../shared/contract'
import { PATH_LISTS, type Settings } from '../../../shared/models/settings'
import type { Context } from '../context'
import { forgetProject, rereadHistories } from '../ingest/forget'
import { absolutePath } from '../projects/given-paths'
import { locate } from '../projects/locate'

export async function updateSettings(
  context: Context,
  given: ParsedInput<'settings.update'>,
): Promise<Output<'settings.update'>> {
  const change = { ...given } as Partial<Settings>
  for (const name of PATH_LISTS) {
    const paths = given[name]?.map((typed) => absolutePath(context, typed))
    if (paths) change[name] = [...new Set(paths)]
  }
  const before = context.settings.excludedProjects
  const added = (change.excludedProjects ?? []).filter((project) => !before.includes(project))
  change.excludedProjects &&= change.excludedProjects.filter((project) => before.includes(project))

  await context.settingsFile.update(() => change)
  for (const folder of added) await forgetProject(context, locate(context, folder).project)
  if (before.some((project) => !context.settings.excludedProjects.includes(project))) {
    await context.archive.write(() => rereadHistories(context))
  }
  context.changed('settings', 'projects', 'status')
  return context.settingsFile.read()
}
