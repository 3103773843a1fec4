import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { tryOrNull } from '../../../shared/errors'
import { createLane, type Lane } from '../../../shared/lane'
import type { Context } from '../context'
import { fileAt, knownFiles } from '../db/files'
import { latestTranscripts } from '../db/latest-files'
import { refreshFiles } from '../ingest/transcripts'
import { refreshFragments } from '../ingest/transcripts/fragments'
import { transcriptAt, transcriptFolders } from '../ingest/transcripts/listing'
import { type Root, transcriptRoots } from '../sources/roots'
import { isLink, stampOf, statOrNull } from '../system/files'
import { type FolderWatch, type Wish, wishFor } from '../watch/folders'
import { sync } from './refresh'

const SURVEY_DELAY_MS = 30
/** By then the transcript has the same prompt, so it is not taken for a fragment. */
const HISTORY_DELAY_MS = 10_000

/** Linux drops events without a word once some thousands are waiting. */
const MOST_EVENTS_AT_ONCE = 1000

interface PlaceInRoot {
  root: Root
  relativePath: string
}

interface Listeners {
  onSurveyed: () => void
  onGrown: (path: string) => void
  onError: (error: unknown) => void
}

/** Reads an appended file at once. Anything else, such as a new folder, leads to a whole survey. */
export function followTranscripts(
  context: Context,
  watch: FolderWatch,
  { onSurveyed, onGrown, onError }: Listeners,
): Lane {
  const touched = new Map<string, PlaceInRoot>()
  /** No watch reports a change to the file that a link leads to. */
  const linked = new Map<string, PlaceInRoot>()
  /** The `circumstances` at the end of the last survey. Null while another is due. */
  let surveyedUnder: string | null = null
  let surveyRequests = 0
  let eventsAtOnce = 0
  let hasNewPrompts = false
  let reading: Promise<unknown> = Promise.resolve()

  /** What else can put the mirror out of date. The version changes when another process writes to it. */
  function circumstances(): string {
    const { mirror, settings } = context
    const roots = transcriptRoots(context).map(({ root }) => root)
    return JSON.stringify([roots, settings, mirror.inode, mirror.column('PRAGMA data_version')])
  }

  const survey = createLane(
    async () => {
      const requestsBefore = surveyRequests
      eventsAtOnce = 0
      linked.clear()
      // Watching comes first, so that nothing falls between the look and the watch.
      const hasNewFolders = watch.set(transcriptRoots(context).flatMap(wishesFor))
      await sync(context, { sessions: 'all', isThorough: true })
      onSurveyed()
      if (hasNewFolders) requestSurvey()
      if (surveyRequests === requestsBefore) surveyedUnder = circumstances()
    },
    SURVEY_DELAY_MS,
    onError,
  )

  const isSurveyed = (): boolean => surveyedUnder !== null

  function requestSurvey(): void {
    surveyedUnder = null
    surveyRequests++
    survey.request()
  }

  async function readTouched(): Promise<void> {
    const changes = [...touched]
    touched.clear()
    eventsAtOnce = 0
    if (changes.length === 0) return
    for (const [file, place] of changes) if (tryOrNull(() => isLink(file))) linked.set(file, place)
    const files = changes.flatMap(
      ([file, { root, relativePath }]) => transcriptAt(root, relativePath, file, []) ?? [],
    )
    if (!(await refreshFiles(context, files)) || files.length < changes.length) requestSurvey()
    for (const file of files) onGrown(file.path)
  }

  /** After the reading that is under way, which may have taken the very file that was touched. */
  function readInTurn(): Promise<void> {
    const read = reading.then(readTouched)
    reading = read.catch(() => (surveyedUnder = null))
    return read
  }

  const appends = createLane(readInTurn, 0, onError)
  const history = createLane(requestSurvey, HISTORY_DELAY_MS, onError)

  /** Only Linux has queued its report of a write by the time that the write returns. */
  context.activity.readWatchedChanges = async () => {
    if (process.platform !== 'linux' || watch.failures.size > 0) return false
    // The second turn of the event loop has fetched all that was queued before the first.
    await setImmediate()
    await setImmediate()
    if (surveyedUnder !== null && surveyedUnder !== circumstances()) requestSurvey()
    if (!isSurveyed()) return false
    for (const [file, place] of linked) {
      const stats = statOrNull(file)
      if (!stats || stampOf(stats) !== fileAt(context.mirror, file)?.stamp) touched.set(file, place)
    }
    await readInTurn()
    if (hasNewPrompts) await readPrompts()
    return isSurveyed()
  }

  async function readPrompts(): Promise<void> {
    hasNewPrompts = false
    const known = new Map(knownFiles(context.mirror).map((file) => [file.path, file]))
    if (await refreshFragments(context, known, []))
      context.changed('sessions', 'projects', 'status')
  }

  function onPrompt(): void {
    hasNewPrompts = true
    history.request()
  }

  function onChange(root: Root, relativeFolder: string, name: string | null): void {
    if (name === null || ++eventsAtOnce > MOST_EVENTS_AT_ONCE) return requestSurvey()
    const relativePath = `${relativeFolder}/${name.replaceAll(path.sep, '/')}`
    if (root.format.identify(relativePath)) {
      touched.set(path.join(root.root, relativePath), { root, relativePath })
      appends.request()
    } else if (root.format.canHoldTranscripts(relativePath) && !path.extname(name)) requestSurvey()
  }

  function wishesFor(root: Root): Wish[] {
    const { transcriptsFolders, history: prompts, names } = root.format
    const tops = transcriptsFolders.map((relativeFolder) => ({
      folder: path.join(root.root, relativeFolder),
      relativeFolder,
    }))
    const isRecursive = process.platform !== 'linux'
    const listed = isRecursive ? [] : [...transcriptFolders(root, [])]
    const folders = isRecursive ? tops : listed
    for (const { folder, relativeFolder, entries } of listed) {
      for (const { name } of entries.filter((entry) => entry.isSymbolicLink())) {
        const relativePath = `${relativeFolder}/${name}`
        if (root.format.identify(relativePath))
          linked.set(path.join(folder, name), { root, relativePath })
      }
    }
    return [
      ...tops.map(({ folder }) => wishFor(folder, requestSurvey)),
      ...(names ? [wishFor(path.join(root.root, names.relativePath), requestSurvey)] : []),
      ...(prompts ? [wishFor(path.join(root.root, prompts.relativePath), onPrompt)] : []),
      ...folders.map(({ folder, relativeFolder }): Wish => ({
        folder,
        isRecursive,
        polledNames: () => latestTranscripts(context.mirror, root.root, relativeFolder),
        listener: (name) => onChange(root, relativeFolder, name),
      })),
    ]
  }

  return {
    request: requestSurvey,
    async close() {
      await Promise.all([survey.close(), appends.close(), history.close()])
    },
  }
}
