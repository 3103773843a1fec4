import { PATH_LISTS, type Settings } from '../../../shared/models/settings'
import { forgetProject, rereadHistories } from '../ingest/forget'
import { locate } from '../projects/locate'
import { absolutePath } from './paths'
import type { SomeHandlers } from './handler'

export const handlers = {
  'settings.get': ({ settingsFile }) => settingsFile.read(),

  async 'settings.update'(context, given) {
    const change = { ...given } as Partial<Settings>
    for (const name of PATH_LISTS) {
      const paths = given[name]?.map((typed) => absolutePath(context, typed))
      if (paths) change[name] = [...new Set(paths)]
    }
    const before = context.settings.excludedProjects
    const added = (change.excludedProjects ?? []).filter((project) => !before.includes(project))
    change.excludedProjects &&= change.excludedProjects.filter((project) =>
      before.includes(project),
    )

    await context.settingsFile.update(() => change)
    for (const folder of added) await forgetProject(context, locate(context, folder).project)
    if (before.some((project) => !context.settings.excludedProjects.includes(project))) {
      await context.archive.write(() => rereadHistories(context))
    }
    context.changed('settings', 'projects', 'status')
    return context.settingsFile.read()
  },
} satisfies SomeHandlers
