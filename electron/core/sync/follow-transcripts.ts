import path from 'node:path'
import type { Context } from '../context'
import { refreshFiles } from '../ingest/transcripts'
import { transcriptAt, transcriptFolders } from '../ingest/transcripts/listing'
import { type Root, transcriptRoots } from '../sources/roots'
import { createLane, type Lane } from '../system/lane'
import { type FolderWatch, type Wish, wishFor } from '../watch/folders'
import { sync } from './refresh'

const SURVEY_DELAY_MS = 30
/** By then the transcript has the same prompt, so it is not taken for a fragment. */
const HISTORY_DELAY_MS = 10_000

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
  const touched = new Map<string, { root: Root; relativePath: string }>()

  const survey = createLane(
    async () => {
      // Watching comes first, so that nothing falls between the look and the watch.
      const hasNewFolders = watch.set(transcriptRoots(context).flatMap(wishesFor))
      await sync(context, { sessions: 'all', isThorough: true })
      onSurveyed()
      if (hasNewFolders) survey.request()
    },
    SURVEY_DELAY_MS,
    onError,
  )

  const appends = createLane(
    async () => {
      const changes = [...touched]
      touched.clear()
      const files = changes.flatMap(
        ([file, { root, relativePath }]) => transcriptAt(root, relativePath, file, []) ?? [],
      )
      if (!(await refreshFiles(context, files)) || files.length < changes.length) survey.request()
      for (const file of files) onGrown(file.path)
    },
    0,
    onError,
  )

  const history = createLane(survey.request, HISTORY_DELAY_MS, onError)

  function onChange(root: Root, relativeFolder: string, name: string | null): void {
    if (name === null) return survey.request()
    const relativePath = `${relativeFolder}/${name.replaceAll(path.sep, '/')}`
    if (root.format.identify(relativePath)) {
      touched.set(path.join(root.root, relativePath), { root, relativePath })
      appends.request()
    } else if (root.format.canHoldTranscripts(relativePath) && !path.extname(name)) survey.request()
  }

  function wishesFor(root: Root): Wish[] {
    const { transcriptsFolders, history: prompts, names } = root.format
    const tops = transcriptsFolders.map((relativeFolder) => ({
      folder: path.join(root.root, relativeFolder),
      relativeFolder,
    }))
    const isRecursive = process.platform !== 'linux'
    const folders = isRecursive ? tops : [...transcriptFolders(root, [])]
    return [
      ...tops.map(({ folder }) => wishFor(folder, survey.request)),
      ...(names ? [wishFor(path.join(root.root, names.relativePath), survey.request)] : []),
      ...(prompts ? [wishFor(path.join(root.root, prompts.relativePath), history.request)] : []),
      ...folders.map(({ folder, relativeFolder }): Wish => ({
        folder,
        isRecursive,
        listener: (name) => onChange(root, relativeFolder, name),
      })),
    ]
  }

  return {
    request: survey.request,
    async close() {
      await Promise.all([survey.close(), appends.close(), history.close()])
    },
  }
}
