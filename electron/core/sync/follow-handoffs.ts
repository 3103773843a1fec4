import memoize from 'memoize'
import { createLane, type Lane } from '../../../shared/lane'
import type { Context } from '../context'
import { foldersInUse } from '../db/folders'
import { countHandoffWrites, handoffFiles } from '../db/handoff-files'
import type { HandoffFolder } from '../ingest/handoffs'
import { namesIn, relativeInside, stampOfFiles, statOrNull } from '../system/files'
import { type FolderWatch, type Wish, wishFor } from '../watch/folders'
import { sync } from './refresh'

/** Long enough for a file to be written whole, so that half of it is not kept as a version. */
const SETTLE_MS = 200

export interface HandoffLane extends Lane {
  /** Looks again only if sessions have shown a new folder, or a new write to a handoff. */
  requestIfSessionsTell: () => void
}

export function followHandoffs(
  context: Context,
  watch: FolderWatch,
  { onRefreshed, onError }: { onRefreshed: () => void; onError: (error: unknown) => void },
): HandoffLane {
  /** Null stands for all projects. */
  const stale = new Set<string | null>()
  let folders: HandoffFolder[] = []
  let toldBySessions = ''
  /** `unwatchedState` after the last refresh. Null during one, and after one that failed. */
  let refreshedState: string | null = null

  /** What no watch reports: a project's folder that has come back, or the file behind a link. */
  function unwatchedState(): string {
    const { mirror } = context
    const inodes = foldersInUse(mirror).map(({ cwd }) => statOrNull(cwd)?.ino)
    return inodes.join() + stampOfFiles(handoffFiles(mirror).map(({ path }) => path))
  }

  function requestIfSessionsTell(): void {
    const told = JSON.stringify([foldersInUse(context.mirror), countHandoffWrites(context.mirror)])
    if (told !== toldBySessions) request(null)
    toldBySessions = told
  }

  context.activity.areHandoffsCurrent = () => {
    if (watch.failures.size > 0) return false
    requestIfSessionsTell()
    if (stale.size > 0 || refreshedState === null) return false
    if (refreshedState !== unwatchedState()) request(null)
    return stale.size === 0
  }

  function request(project: string | null): void {
    stale.add(project)
    lane.request()
  }

  const wishOf = ({ folder, project, matters }: HandoffFolder): Wish => ({
    folder,
    listener: (name) => {
      if (name === null || matters(name)) request(project)
    },
    isInProject: relativeInside(context.places.handoffsDir, folder) === null,
    // A change to the list leads to a refresh, and so to a new wish.
    polledNames: memoize(() => namesIn(folder).filter(matters)),
  })

  const lane = createLane(
    async () => {
      const isAll = stale.has(null)
      const projects = [...stale].filter((project) => project !== null)
      stale.clear()
      refreshedState = null
      const { handoffFolders } = await sync(context, {
        handoffs: isAll ? 'all' : { projects, folders: [] },
      })
      const untouched = isAll
        ? []
        : folders.filter(({ project }) => project !== null && !projects.includes(project))
      folders = [...untouched, ...handoffFolders]
      const home = wishFor(context.places.handoffsDir, () => request(null))
      if (watch.set([home, ...folders.map(wishOf)])) (isAll ? [null] : projects).forEach(request)
      refreshedState = unwatchedState()
      onRefreshed()
    },
    SETTLE_MS,
    onError,
  )

  return { request: () => request(null), close: lane.close, requestIfSessionsTell }
}
