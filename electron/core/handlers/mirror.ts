import { untoldRestoration } from '../archive/restore-database'
import { uncopiedWarnings } from '../ingest/copies'
import { deleteCopies } from '../ingest/forget'
import { currentStatus, currentWarnings } from '../overview/status'
import { observe } from '../sessions/endings/observe'
import { keepUp } from '../sync/keep-up'
import { refresh, scan } from '../sync/refresh'
import type { SomeHandlers } from './handler'

export const handlers = {
  'mirror.status': currentStatus,
  'mirror.warnings': currentWarnings,

  async 'mirror.refresh'(context, { scope, isWatched }) {
    // The agents sweep their registries, so every look at the disk keeps what they hold.
    await observe(context)
    return { isComplete: await refresh(context, scope, { isWatched }) }
  },

  async 'mirror.scan'(context, { rebuild }) {
    await observe(context)
    await scan(context, rebuild)
    return { ...currentStatus(context), warnings: currentWarnings(context) }
  },

  async 'archive.catchUp'(context, { scope, isWatched }) {
    // Whoever watches copies each change within seconds.
    if (!isWatched || scope !== 'all') await keepUp(context, scope)
    return [...(await untoldRestoration(context.archive)), ...uncopiedWarnings(context, scope)]
  },

  'archive.backUp': async (context, { folder }) =>
    (await import('../backup/back-up')).backUp(context, folder),
  'archive.import': async (context, { folder }) =>
    (await import('../backup/import')).importBackup(context, folder),

  async 'archive.deleteCopies'(context) {
    await deleteCopies(context)
    await refresh(context, 'all')
  },
} satisfies SomeHandlers
