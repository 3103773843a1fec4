import memoize from 'memoize'
import type { Scope } from '../../../../shared/contract/mirror'
import { forgetMarks } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { knownOpening, type Opening, saveOpening } from '../../db/files'
import { isExcludedFolder } from '../../projects/exclusions'
import { locate } from '../../projects/locate'
import { openTranscript } from '../../sources/open-transcript'
import { type ByteSource, withSource } from '../../system/byte-source'
import { formatOf } from '../../transcripts'
import { type LineVisitor, type Position, readSlice, START } from '../../transcripts/lines'
import type { Transcript } from './listing'

const OPENING_SLICE_BYTES = 16 * 1024
const MAX_OPENING_BYTES = 8 * 1024 * 1024

/**
 * Those of `changed` that are in scope and not forgotten, in the order to read them: the newest
 * session first, and its own file before its subagents'.
 */
export async function selectTranscripts(
  context: Context,
  { changed, all }: { changed: Transcript[]; all: Transcript[] },
  scope: Scope,
): Promise<Transcript[]> {
  if (changed.length === 0) return []
  const openings = createOpenings(context)
  const marks = forgetMarks.all(context.archive)
  const sessionFiles = new Map(
    all.flatMap((file) =>
      file.identity.role === 'session' ? [[file.identity.sessionId, file]] : [],
    ),
  )
  const wanted =
    scope !== 'all' && 'project' in scope ? locate(context, scope.project).project : null
  const needsProject = wanted !== null || context.settings.excludedProjects.length > 0
  const isWanted = memoize(
    (cwd: string | null) =>
      !isExcludedFolder(context, cwd) &&
      (wanted === null || (cwd !== null && locate(context, cwd).project === wanted)),
  )

  const selected = changed.flatMap((file) => {
    const { identity } = file
    const isNamed = identity.role === 'session' ? !identity.mayBeSubagent : identity.sessionId
    const sessionId = (isNamed ? null : openings.of(file).sessionId) ?? identity.sessionId ?? ''
    if (marks.has(sessionId)) return []
    if (scope !== 'all' && 'session' in scope && !sessionId.startsWith(scope.session)) return []
    const session =
      identity.role === 'session' && identity.sessionId === sessionId
        ? file
        : (sessionFiles.get(sessionId) ?? file)
    if (needsProject && !isWanted(openings.of(session).cwd)) return []
    return { file, rank: session.modifiedMs + (file === session ? 0.001 : 0) }
  })
  await openings.save()
  return selected.sort((a, b) => b.rank - a.rank).map(({ file }) => file)
}

/** The name of a transcript's folder is lossy, so its project must be read from its first records. */
function createOpenings(context: Context): {
  of: (file: Transcript) => Opening
  save: () => Promise<void>
} {
  const read = new Map<string, Opening>()
  return {
    of(file) {
      const known = read.get(file.path) ?? knownOpening(context.mirror, file.path)
      if (known) return known
      const opening = readOpening(context, file)
      if (opening.cwd !== null) read.set(file.path, opening)
      return opening
    },
    async save() {
      if (read.size === 0) return
      await context.mirror.write(() => {
        for (const [path, opening] of read) saveOpening(context.mirror, path, opening)
      })
    },
  }
}

function readOpening(context: Context, file: Transcript): Opening {
  try {
    const source = openTranscript(context, file)
    if (source) return withSource(source, (opened) => openingIn(file, opened))
  } catch (error) {
    // Indexing meets the same failure, and reports it.
    context.log.error(`Cannot read the start of ${file.path}`, error)
  }
  return { cwd: null, sessionId: null }
}

function openingIn({ agent, relativePath }: Transcript, source: ByteSource): Opening {
  const format = formatOf(agent)
  const opening: Opening = { cwd: null, sessionId: null }
  const visitor: LineVisitor = {
    isRecord: format.isRecord,
    record(record) {
      const { cwd, movedTo, sessionId } = format.read(record)
      opening.cwd = movedTo ?? opening.cwd ?? cwd
      opening.sessionId ??= sessionId
    },
  }
  let position: Position | null = START
  while (position && opening.cwd === null && position.byteOffset < MAX_OPENING_BYTES) {
    position = readSlice(source, position, visitor, OPENING_SLICE_BYTES)
  }
  if (opening.cwd !== null && format.mayHaveMoved?.(relativePath, opening.cwd)) {
    while (position) position = readSlice(source, position, visitor)
  }
  return opening
}
