// A hook cannot wait for the mirror, so it reads for itself what the mirror does not have yet.
import path from 'node:path'
import type { Context } from '../context'
import { factsOf, fileAt } from '../db/files'
import type { SessionRow } from '../db/sessions'
import { locate } from '../projects/locate'
import { type ByteSource, openFile, withSource } from '../system/byte-source'
import { startsWith } from '../system/checksum'
import { claude } from '../transcripts/claude'
import { emptyFacts, type Facts, titleOf } from '../transcripts/facts'
import { type Position, readSlice } from '../transcripts/lines'
import { messageReader, newReading } from '../transcripts/messages'
import { emptyTurn } from '../transcripts/turn'

const NOT_IN_MIRROR = -1
const SLICE_BYTES = 64 * 1024

/**
 * The row that the mirror would have for a session's file. Of what is new to the mirror, only the
 * opening and the last `maxBytes` are read: enough to tell how it ended, but not to count.
 * The title may hold secrets.
 */
export function sessionRowOf(context: Context, file: string, maxBytes: number): SessionRow {
  const row = fileAt(context.mirror, file)
  return withSource(openFile(file), (source) => {
    const known = row && startsWith(source, row, true) ? row : undefined
    const byteOffset = Math.max(known?.size ?? 0, source.size - maxBytes)
    const facts = known ? factsOf(known) : openingOf(source, Math.min(byteOffset, maxBytes))
    readOn(source, byteOffset, facts, () => true)
    const root = path.resolve(file, '../../..')
    return {
      ...(facts.cwd === null ? { project: null, worktree: null } : locate(context, facts.cwd)),
      id: known?.id ?? NOT_IN_MIRROR,
      path: file,
      agent: claude.agent,
      root,
      relativePath: path.relative(root, file).replaceAll(path.sep, '/'),
      role: 'session',
      sessionId: path.basename(file, '.jsonl'),
      subagentId: null,
      source: 'transcript',
      cwd: facts.cwd,
      title: titleOf(facts),
      startedMs: facts.startedAtMs,
      endedMs: facts.endedAtMs ?? 0,
      hasExchanges: Number(facts.exchangeCount > 0),
      stamp: '',
      size: source.size,
      crc: 0,
      tailCrc: 0,
      lineCount: 0,
      nextSeq: 0,
      facts: JSON.stringify(facts),
    }
  })
}

/** Where, when and with what a session began. */
function openingOf(source: ByteSource, maxBytes: number): Facts {
  const facts = emptyFacts()
  readOn(source, 0, facts, ({ byteOffset }) => byteOffset < maxBytes && facts.promptCount === 0)
  const { cwd, startedAtMs, titles, turn } = facts
  return {
    ...emptyFacts(),
    cwd,
    startedAtMs,
    titles,
    turn: { ...emptyTurn(), isScripted: turn.isScripted },
  }
}

/** A start inside a line loses that line, as damage would. */
function readOn(
  source: ByteSource,
  byteOffset: number,
  facts: Facts,
  goesOn: (position: Position) => boolean,
): void {
  const reader = messageReader(claude, { ...newReading(), facts }, { message: () => undefined })
  let position: Position | null = { byteOffset, lineCount: 0 }
  while (position && goesOn(position)) position = readSlice(source, position, reader, SLICE_BYTES)
}
