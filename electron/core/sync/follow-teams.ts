import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { createLane } from '../../../shared/lane'
import type { Context } from '../context'
import { memoryOf } from '../team/workspace/config'
import { joinedWorkspaces, membershipOf } from '../team/workspace/membership'
import { handoffFoldersOf } from '../team/workspace/memory-files'
import { watchFolders, type Wish, wishFor } from '../watch/folders'
import type { Following } from './follow'
import { sync } from './refresh'

const SYNC_EVERY_MS = 5 * 60_000
const SETTLE_MS = 300
/** Older months change seldom, and the round of syncing notices that. */
const WATCHED_MONTHS = 2

/** Keeps team handoffs in the mirror, and fetches for the teams where the user has allowed it. */
export function followTeams(context: Context): Following {
  /** What the last round was for. A new team or a new consent does not wait for the next. */
  let syncedFor = ''
  let isThorough = true

  function onError(error: unknown): void {
    if (!context.signal.aborted) context.log.error('Could not follow a team', error)
  }

  function onFileChange(): void {
    files.request()
    news.request()
  }

  const watch = watchFolders(() => context.log.info('A team folder cannot be watched'))
  const news = createLane(() => context.changed('team'), SETTLE_MS, onError)

  const files = createLane(
    async () => {
      watch.set(joinedWorkspaces(context).flatMap((root) => wishesFor(root, onFileChange)))
      const plan = { teams: 'all', isThorough } as const
      isThorough = false
      await sync(context, plan)
    },
    SETTLE_MS,
    onError,
  )

  const remotes = createLane(
    async () => {
      for (const root of joinedWorkspaces(context)) await fetchTeam(context, root).catch(onError)
    },
    0,
    onError,
  )

  function followSettings(): void {
    const teams = joinedWorkspaces(context).map((root) => {
      const { fetch, push, graph } = membershipOf(context, root).consents
      return [root, fetch, push, graph]
    })
    if (JSON.stringify(teams) === syncedFor) return
    syncedFor = JSON.stringify(teams)
    files.request()
    remotes.request()
  }
  const settings = createLane(followSettings, 0, onError)

  const timer = setInterval(() => {
    if (syncedFor === '[]') return
    remotes.request()
    onFileChange()
  }, SYNC_EVERY_MS)
  settings.request()

  return {
    onEvent(event) {
      if (event.type === 'changed' && event.subjects.includes('team')) settings.request()
    },
    async close() {
      clearInterval(timer)
      await Promise.all([settings, files, remotes, news].map((lane) => lane.close()))
      watch.close()
    },
  }
}

function wishesFor(root: string, listener: () => void): Wish[] {
  const inMemory = (folder: string): string => path.join(memoryOf(root), folder)
  const appearing = { ...wishFor(inMemory('handoffs'), listener), isInProject: true }
  try {
    const folders = new Set([
      ...handoffFoldersOf(memoryOf(root)).slice(0, WATCHED_MONTHS),
      'handoffs',
      'people',
      // Any commit, pull or push moves one of these, whoever made it.
      '.git/refs/heads',
      '.git/refs/remotes/origin',
    ])
    return [
      appearing,
      ...[...folders].map((folder) => ({ folder: inMemory(folder), listener, isInProject: true })),
    ]
  } catch (error) {
    // Mirroring the team reports the cause.
    if (error instanceof BatonError) return [appearing]
    throw error
  }
}

async function fetchTeam(context: Context, root: string): Promise<void> {
  const { fetch, push, graph } = membershipOf(context, root).consents
  if ((fetch ?? push ?? graph) === undefined) return
  const { openTeam } = await import('../team/workspace/team')
  const { syncTeam } = await import('../team/sync')
  await syncTeam(await openTeam(context, root), { mayFetch: false, mayPush: false })
}
