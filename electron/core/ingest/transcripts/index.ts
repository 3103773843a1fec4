import type { Scope } from '../../../../shared/contract/mirror'
import type { Warning } from '../../../../shared/models/basics'
import type { Context } from '../../context'
import { fileAt, type KnownFile, OUTDATED, retireFiles, setSource } from '../../db/files'
import { purgeRetired } from '../../db/messages'
import { indexOwedPassages } from '../../db/passages'
import { setProblems } from '../../db/warnings'
import { hasGrown } from '../../system/files'
import { tryLock, waitForLock } from '../../system/lock'
import { runJob } from '../jobs'
import { trackProgress } from '../progress'
import { refreshFragments } from './fragments'
import { indexFiles } from './index-files'
import type { Transcript } from './listing'
import { selectTranscripts } from './select'
import { type Survey, surveyTranscripts } from './survey'
import { refreshNames } from './titles'

/** Up to this much is read on the spot, by whoever needs it. */
const SHORT_WORK_BYTES = 4 * 1024 * 1024
/** Opening a file and writing its row costs about as much as reading this. */
const BYTES_PER_FILE = 16 * 1024

/** Held by the one process that works through a long backlog. */
export const indexingLockOf = ({ places }: Context): string => `${places.mirrorPath}.lock`

/** False if another process is working through a backlog and `waits` is off. */
export async function refreshTranscripts(
  context: Context,
  scope: Scope,
  { waits }: { waits: boolean },
): Promise<boolean> {
  let survey = await surveyTranscripts(context)
  let backlog = await selectTranscripts(context, survey, scope)
  if (scope !== 'all' || isShort(backlog, survey.known)) {
    await catchUp(context, survey, backlog, scope)
    return true
  }

  let release = tryLock(indexingLockOf(context))
  if (!release && !waits) return false
  const hasWaited = !release
  release ??= await waitForLock(indexingLockOf(context), context.signal)
  try {
    if (hasWaited) {
      survey = await surveyTranscripts(context)
      backlog = await selectTranscripts(context, survey, scope)
    }
    await catchUp(context, survey, backlog, scope)
    return true
  } finally {
    release()
  }
}

/** Reads files that were seen to change. False if that is too much work for a quick step. */
export async function refreshFiles(context: Context, files: Transcript[]): Promise<boolean> {
  const known = new Map(
    files
      .flatMap(({ path }) => fileAt(context.mirror, path) ?? [])
      .map((file) => [file.path, file]),
  )
  const changed = files.filter(({ path, stamp }) => known.get(path)?.stamp !== stamp)
  // Only a survey knows whether a copy stands in for a file that a crash spoiled.
  const isAppended = ({ path, stamp }: Transcript): boolean => {
    const before = known.get(path)
    return !before || hasGrown(before.stamp, stamp)
  }
  if (!changed.every(isAppended)) return false
  // A new subagent is judged by its session's file, which only a whole survey finds.
  const hasExclusions = context.settings.excludedProjects.length > 0
  if (
    hasExclusions &&
    changed.some(({ path, identity }) => identity.role === 'subagent' && !known.has(path))
  ) {
    return false
  }
  const backlog = await selectTranscripts(context, { changed, all: changed }, 'all')
  if (!isShort(backlog, known)) return false
  const problems = await indexFiles(context, backlog)
  context.changed('sessions', 'projects', 'status')
  await purgeRetired(context.mirror, context.signal)
  return problems.length === 0
}

type Known = ReadonlyMap<string, KnownFile>

function unreadBytes(backlog: readonly Transcript[], known: Known): number {
  return backlog.reduce((sum, { path, size }) => {
    const file = known.get(path)
    const read = file && file.stamp !== OUTDATED ? file.size : 0
    return sum + (read <= size ? size - read : size)
  }, 0)
}

const isShort = (backlog: readonly Transcript[], known: Known): boolean =>
  unreadBytes(backlog, known) + backlog.length * BYTES_PER_FILE <= SHORT_WORK_BYTES

async function catchUp(
  context: Context,
  survey: Survey,
  backlog: Transcript[],
  scope: Scope,
): Promise<void> {
  const { problems } = survey
  const hasLost = await noteLost(context, survey.lost)
  problems.push(...(await indexBacklog(context, backlog, survey.known)))
  const hasOtherNews =
    scope === 'all' &&
    [
      await refreshFragments(context, survey.known, problems),
      await refreshNames(context),
      await setProblems(context.mirror, 'transcripts', problems),
    ].includes(true)
  if (backlog.length > 0 || hasLost || hasOtherNews)
    context.changed('sessions', 'projects', 'status')
  if (scope === 'all') await indexOwedPassages(context.mirror, context.signal)
  await purgeRetired(context.mirror, context.signal)
}

async function indexBacklog(
  context: Context,
  backlog: Transcript[],
  known: Known,
): Promise<Warning[]> {
  if (isShort(backlog, known)) return indexFiles(context, backlog)
  const progress = trackProgress(context, 'indexing', unreadBytes(backlog, known), backlog.length)
  try {
    return await runJob(context, { name: 'index', transcripts: backlog }, (done) => {
      progress.add(done)
      context.changed('sessions', 'projects', 'status')
    })
  } finally {
    progress.end()
  }
}

/** With copies on, what the mirror holds of a deleted file stays, as all that is left of it. */
async function noteLost({ mirror, settings }: Context, lost: KnownFile[]): Promise<boolean> {
  const files = lost.filter(({ source }) => !settings.keepCopies || source !== 'mirror')
  if (files.length === 0) return false
  await mirror.write(() => {
    if (settings.keepCopies) for (const { id } of files) setSource(mirror, id, 'mirror', '')
    else retireFiles(mirror, files)
  })
  return true
}
