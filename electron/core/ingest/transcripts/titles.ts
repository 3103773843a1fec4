import path from 'node:path'
import { tryOrNull } from '../../../../shared/errors'
import { shorten } from '../../../../shared/shorten'
import type { Context } from '../../context'
import { setTitle, titlesUnder } from '../../db/files'
import { hideSecrets } from '../../secrets'
import { type Root, transcriptRoots } from '../../sources/roots'
import { openFile, withSource } from '../../system/byte-source'
import { stampOf, statOrNull } from '../../system/files'
import { formatOf } from '../../transcripts'
import { firstLine } from '../../transcripts/first-line'
import type { TranscriptFormat } from '../../transcripts/format'
import { type LineVisitor, type Position, readSlice, START } from '../../transcripts/lines'
import type { Transcript } from './listing'

const MAX_TITLE_CHARS = 160
const MAX_NAME_CHARS = 600

/** By session id. */
type Names = ReadonlyMap<string, string>

const knownNames = new Map<string, { stamp: string; names: Names }>()

export async function shownTitle(title: string): Promise<string> {
  return shorten(await hideSecrets(title, []), MAX_TITLE_CHARS)
}

/** The name that an agent keeps for a session outside its transcript. */
export function givenNameOf({ agent, root, identity }: Transcript): string | undefined {
  return namesUnder({ format: formatOf(agent), root }).get(identity.sessionId ?? '')
}

/** A renaming leaves the transcript as it is. True if a title changed. */
export async function refreshNames(context: Context): Promise<boolean> {
  const { mirror } = context
  const renamed = new Map<number, string>()
  for (const root of transcriptRoots(context)) {
    const names = namesUnder(root)
    for (const { id, sessionId, title } of names.size > 0 ? titlesUnder(mirror, root.root) : []) {
      const name = names.get(sessionId ?? '') ?? null
      const shown = name === null || name === title ? title : await shownTitle(name)
      if (shown !== null && shown !== title) renamed.set(id, shown)
    }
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
