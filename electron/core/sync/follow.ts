import path from 'node:path'
import { messageOf } from '../../../shared/errors'
import type { CoreEvent } from '../../../shared/events'
import { createLane } from '../../../shared/lane'
import type { Warning } from '../../../shared/models/basics'
import type { Context } from '../context'
import { watchFolders, wishFor } from '../watch/folders'
import { followArchive } from './follow-archive'
import { followHandoffs } from './follow-handoffs'
import { followTeams } from './follow-teams'
import { followTranscripts } from './follow-transcripts'
import { oweBackup } from './keep-up'
import { markScanned } from './refresh'

/** Events are hints: some get lost. */
const RESCAN_MS = 10 * 60_000
/** After a failure such as a full disk, which no event will say is over. */
const RETRY_MS = 30_000
const POLL_MS = 2000
const NEWS_DELAY_MS = 300

export interface Following {
  onEvent: (event: CoreEvent) => void
  close: () => Promise<void>
}

/** Keeps mirror and archive up to date until closed. */
export function follow(context: Context): Following {
  const { activity } = context
  let lastError: Warning | null = null
  let hasSurveyed = false

  function onError(error: unknown): void {
    if (context.signal.aborted) return
    context.log.error('Could not bring the mirror up to date', error)
    if (context.dropDamagedDatabase(error) || context.dropReplacedDatabases()) return rescan()
    lastError = { path: context.places.dataDir, message: `Not up to date: ${messageOf(error)}` }
    activity.hasScanned = true
    reportTrouble()
    retry.request()
  }

  function reportTrouble(): void {
    const unwatched = watches.flatMap(({ failures }) => [...failures]).slice(0, 1)
    const warnings = unwatched.map(([folder, cause]) => ({
      path: folder,
      message: `Cannot be watched (${cause}), so Baton looks for changes every few seconds.`,
    }))
    const trouble = [...warnings, ...(lastError ? [lastError] : [])]
    if (JSON.stringify(trouble) === JSON.stringify(activity.warnings)) return
    activity.warnings = trouble
    context.changed('status')
  }

  const startPolling = (): void => poll.request()
  const watches = [
    watchFolders(startPolling),
    watchFolders(startPolling),
    watchFolders(startPolling),
  ] as const
  const [transcriptWatch, handoffWatch, ownWatch] = watches

  const copies = followArchive(context, onError)
  const transcripts = followTranscripts(context, transcriptWatch, {
    onError,
    onGrown: copies.requestFile,
    onSurveyed() {
      if (!hasSurveyed) handoffs.request()
      hasSurveyed = true
      lastError = null
      reportTrouble()
      watchOtherProcesses()
      copies.request()
    },
  })
  const handoffs = followHandoffs(context, handoffWatch, {
    onError,
    onRefreshed() {
      if (hasSurveyed) markScanned(context)
    },
  })
  const teams = followTeams(context)
  const sessionNews = createLane(handoffs.requestIfSessionsTell, NEWS_DELAY_MS, onError)

  const retry = createLane(rescan, RETRY_MS, onError)

  const poll = createLane(
    () => {
      reportTrouble()
      if (transcriptWatch.failures.size > 0) transcripts.request()
      if (handoffWatch.failures.size > 0) handoffs.request()
      if (ownWatch.failures.size > 0) foreignWrites.request()
      if (watches.some(({ failures }) => failures.size > 0)) poll.request()
    },
    POLL_MS,
    onError,
  )

  // A command or an MCP server can index a line first, forget a session or change a setting.
  let seenVersions = ''
  const foreignWrites = createLane(
    () => {
      if (context.dropReplacedDatabases()) rescan()
      const versions = [context.mirror, context.archive]
        .map((db) => db.column('PRAGMA data_version'))
        .join()
      if (versions !== seenVersions)
        context.changed('sessions', 'handoffs', 'projects', 'commits', 'status', 'team')
      seenVersions = versions
      oweBackup(context)
    },
    NEWS_DELAY_MS,
    onError,
  )

  function watchOtherProcesses(): void {
    const { mirrorPath, archiveDir } = context.places
    ownWatch.set([
      wishFor(mirrorPath, foreignWrites.request),
      wishFor(`${mirrorPath}-wal`, foreignWrites.request),
      wishFor(path.join(archiveDir, 'archive.db'), foreignWrites.request),
      wishFor(path.join(archiveDir, 'archive.db-wal'), foreignWrites.request),
      wishFor(context.settingsFile.read().path, () => context.changed('settings', 'projects')),
    ])
  }

  function rescan(): void {
    transcripts.request()
    handoffs.request()
  }
  const rescanTimer = setInterval(rescan, RESCAN_MS)
  rescan()

  return {
    onEvent(event) {
      teams.onEvent(event)
      if (event.type !== 'changed') return
      if (event.subjects.includes('settings')) rescan()
      if (event.subjects.includes('sessions')) sessionNews.request()
    },
    async close() {
      clearInterval(rescanTimer)
      const lanes = [transcripts, handoffs, teams, copies, sessionNews, retry, poll, foreignWrites]
      await Promise.all(lanes.map((lane) => lane.close()))
      for (const watch of watches) watch.close()
    },
  }
}
