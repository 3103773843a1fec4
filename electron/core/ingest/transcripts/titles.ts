import path from 'node:path'
import { tryOrNull } from '../../../../shared/errors'
import { shorten } from '../../../../shared/shorten'
import { sessionTitles } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf, type FileRow, setTitle, titlesUnder } from '../../db/files'
import { sessionById, type SessionRow } from '../../db/sessions'
import { hideSecrets } from '../../secrets'
import { type Root, transcriptRoots } from '../../sources/roots'
import { openFile, withSource } from '../../system/byte-source'
import { stampOf, statOrNull } from '../../system/files'
import { formatOf } from '../../transcripts'
import type { Facts } from '../../transcripts/facts'
import { firstLine } from '../../transcripts/first-line'
import type { TranscriptFormat } from '../../transcripts/format'
import { type LineVisitor, type Position, readSlice, START } from '../../transcripts/lines'
import { transcriptTitle } from '../../transcripts/title'

const MAX_TITLE_CHARS = 160
const MAX_NAME_CHARS = 600

/** By session id. */
type Names = ReadonlyMap<string, string>

const knownNames = new Map<string, { stamp: string; names: Names }>()

const shownTitle = async (title: string): Promise<string> =>
  shorten(await hideSecrets(title, []), MAX_TITLE_CHARS)

/** The user's name for a session, else one that its agent keeps apart, else its transcript's. */
export async function sessionTitle(
  { archive }: Context,
  { agent, root, role, sessionId }: Pick<FileRow, 'agent' | 'root' | 'role' | 'sessionId'>,
  facts: Facts,
): Promise<string | null> {
  const title =
    (role === 'session' ? sessionTitles.get(archive, sessionId ?? '') : null) ??
    namesUnder({ format: formatOf(agent), root }).get(sessionId ?? '') ??
    transcriptTitle(facts)
  return title === null ? null : shownTitle(title)
}

/** A title with no words in it takes the user's name back. */
export async function renameSession(
  context: Context,
  row: SessionRow,
  title: string,
): Promise<void> {
  const { archive, mirror } = context
  const name = firstLine(title, MAX_NAME_CHARS)
  await archive.write(() => {
    if (name === '') sessionTitles.remove(archive, row.sessionId)
    else sessionTitles.put(archive, row.sessionId, name, row)
  })
  const shown = await (name === '' ? sessionTitle(context, row, factsOf(row)) : shownTitle(name))
  await mirror.write(() => setTitle(mirror, row.id, shown))
  context.changed('sessions', 'projects')
}

/** A renaming leaves the transcript as it is. True if a title changed. */
export async function refreshNames(context: Context): Promise<boolean> {
  const { archive, mirror } = context
  const named = new Map<number, { title: string | null; name: string }>()
  for (const root of transcriptRoots(context)) {
    const names = namesUnder(root)
    for (const { id, sessionId, title } of names.size > 0 ? titlesUnder(mirror, root.root) : []) {
      const name = names.get(sessionId ?? '')
      if (name !== undefined) named.set(id, { title, name })
    }
  }
  // The user's own can come from an import.
  for (const [sessionId, name] of sessionTitles.all(archive)) {
    const row = sessionById(mirror, sessionId)
    if (row) named.set(row.id, { title: row.title, name })
  }
  const renamed = new Map<number, string>()
  for (const [id, { title, name }] of named) {
    const shown = name === title ? title : await shownTitle(name)
    if (shown !== title) renamed.set(id, shown)
  }
  if (renamed.size === 0) return false
  await mirror.write(() => renamed.forEach((title, id) => setTitle(mirror, id, title)))
  return true
}

/** Without a readable file of names, sessions keep the titles from their transcripts. */
function namesUnder({ format: { names: index }, root }: Root): Names {
  const file = index && path.join(root, index.relativePath)
  const stats = file && statOrNull(file)
  if (!index || !file || !stats) return new Map()
  const known = knownNames.get(file)
  if (known?.stamp === stampOf(stats)) return known.names
  const names = tryOrNull(() => readNames(file, index)) ?? new Map<string, string>()
  knownNames.set(file, { stamp: stampOf(stats), names })
  return names
}

function readNames(file: string, { read }: NonNullable<TranscriptFormat['names']>): Names {
  const names = new Map<string, string>()
  const visitor: LineVisitor = {
    isRecord: () => true,
    record(record) {
      const named = read(record)
      if (named) names.set(named.sessionId, firstLine(named.name, MAX_NAME_CHARS))
    },
  }
  withSource(openFile(file), (source) => {
    let position: Position | null = START
    while (position) position = readSlice(source, position, visitor)
  })
  return names
}
