// A hook cannot wait for the mirror, so it reads for itself what the mirror does not have yet.
import path from 'node:path'
import type { Context } from '../context'
import { factsOf, fileAt } from '../db/files'
import type { KnownSession } from '../db/sessions'
import { locate } from '../projects/locate'
import type { Root } from '../sources/roots'
import { type ByteSource, openFile, withSource } from '../system/byte-source'
import { startsWith } from '../system/checksum'
import { FORMATS } from '../transcripts'
import { claude } from '../transcripts/claude'
import { emptyFacts, type Facts } from '../transcripts/facts'
import type { TranscriptFormat } from '../transcripts/format'
import { type Position, readSlice } from '../transcripts/lines'
import { messageReader, newReading } from '../transcripts/messages'
import { transcriptTitle } from '../transcripts/title'
import { emptyTurn } from '../transcripts/turn'

const SLICE_BYTES = 64 * 1024
const HEADER_BYTES = 1024

export interface SessionFile extends Root {
  relativePath: string
  sessionId: string
}

export const sessionFilePath = ({ root, relativePath }: SessionFile): string =>
  path.join(root, relativePath)

/** The transcript that an agent names to a hook. One of no known layout is taken for Claude Code's. */
export function hookedSessionAt(file: string): SessionFile {
  const parts = path.resolve(file).split(path.sep)
  for (let at = parts.length - 2; at > 0; at--) {
    const relativePath = parts.slice(at).join('/')
    for (const format of FORMATS) {
      const sessionId = format.identify(relativePath)?.sessionId
      if (sessionId)
        return { format, root: parts.slice(0, at).join(path.sep), relativePath, sessionId }
    }
  }
  const root = path.resolve(file, '../../..')
  const relativePath = path.relative(root, file).replaceAll(path.sep, '/')
  return { format: claude, root, relativePath, sessionId: path.basename(file, '.jsonl') }
}

/** The folder in which a session began, from as little of its file as tells that. */
export function startFolderOf(session: SessionFile): string | null {
  const facts = emptyFacts()
  const goesOn = ({ byteOffset }: Position): boolean =>
    facts.cwd === null && byteOffset < SLICE_BYTES
  withSource(openFile(sessionFilePath(session)), (source) =>
    readOn(session.format, source, 0, facts, goesOn, HEADER_BYTES),
  )
  return facts.cwd
}

/**
 * A session as its file has it now. Of what is new to the mirror, only the opening and the last
 * `maxBytes` are read: enough to tell how it ended, but not to count. The title may hold secrets.
 */
export function readSessionFile(
  context: Context,
  session: SessionFile,
  maxBytes: number,
): KnownSession {
  const { format, root, relativePath, sessionId } = session
  const file = sessionFilePath(session)
  const row = fileAt(context.mirror, file)
  return withSource(openFile(file), (source) => {
    const known = row && startsWith(source, row, true) ? row : undefined
    const byteOffset = Math.max(known?.size ?? 0, source.size - maxBytes)
    const facts = known ? factsOf(known) : openingOf(format, source, Math.min(byteOffset, maxBytes))
    readOn(format, source, byteOffset, facts, () => true)
    return {
      ...(facts.cwd === null ? { project: null, worktree: null } : locate(context, facts.cwd)),
      sessionId,
      agent: format.agent,
      path: file,
      root,
      relativePath,
      role: facts.origin?.by === 'agent' ? 'subagent' : 'session',
      source: 'transcript',
      size: source.size,
      cwd: facts.cwd,
      title: transcriptTitle(facts),
      startedMs: facts.startedAtMs,
      endedMs: facts.endedAtMs ?? 0,
      facts,
    }
  })
}

/** Where, when and with what a session began. */
function openingOf(format: TranscriptFormat, source: ByteSource, maxBytes: number): Facts {
  const facts = emptyFacts()
  readOn(
    format,
    source,
    0,
    facts,
    ({ byteOffset }) => byteOffset < maxBytes && facts.promptCount === facts.queue.length,
  )
  const { cwd, origin, startedAtMs, titles, turn } = facts
  return {
    ...emptyFacts(),
    cwd,
    origin,
    startedAtMs,
    titles,
    turn: { ...emptyTurn(), isScripted: turn.isScripted },
  }
}

/** A start inside a line loses that line, as damage would. */
function readOn(
  format: TranscriptFormat,
  source: ByteSource,
  byteOffset: number,
  facts: Facts,
  goesOn: (position: Position) => boolean,
  sliceBytes = SLICE_BYTES,
): void {
  const reader = messageReader(format, { ...newReading(), facts }, { message: () => undefined })
  let position: Position | null = { byteOffset, lineCount: 0 }
  while (position && goesOn(position)) position = readSlice(source, position, reader, sliceBytes)
}
