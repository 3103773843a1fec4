// What is left of a lost session: the turn log, and the transcript's lines after the log's cursor.
import type { Context } from '../../context'
import type { SessionRow } from '../../db/sessions'
import {
  type LoggedEvent,
  type LoggedTurn,
  MAX_LOGGED_INPUT_CHARS,
  readTurnLog,
} from '../../dialects/notes/turn-log'
import { openTranscript } from '../../sources/open-transcript'
import type { ByteSource } from '../../system/byte-source'
import { formatOf } from '../../transcripts'
import type { TranscriptEvent } from '../../transcripts/events'
import { readMessages } from '../../transcripts/messages'
import { textOf } from '../files'
import { BACKUPS, see } from './folder'
import { SESSION_ID } from './lost-session'

const SLICE_BYTES = 1024 * 1024

export interface TurnLog {
  /** From the root. Null if there is no log. */
  path: string | null
  turns: LoggedTurn[]
  /** How many of the transcript's lines it covers. */
  cursor: number
  warnings: string[]
}

export function turnLogOf(root: string, sessionId: string | null): TurnLog {
  const path = `${BACKUPS}handoff_raw_${sessionId ?? ''}.md`
  const log = SESSION_ID.test(sessionId ?? '') ? see(root, path) : null
  if (!log?.bytes) return { path: null, turns: [], cursor: 0, warnings: [] }
  const cursor =
    see(root, `${BACKUPS}.handoff_raw_${sessionId ?? ''}.cursor`)
      .bytes?.toString()
      .trim() ?? ''
  const isCount = /^\d{1,12}$/.test(cursor)
  return {
    path,
    turns: readTurnLog(textOf(log)),
    cursor: isCount ? Number(cursor) : 0,
    warnings: isCount
      ? []
      : [
          `The cursor of ${path} is missing or damaged, so the transcript counts from its first line.`,
        ],
  }
}

/** Empty without a transcript. `hide` sees each input whole, since a cut secret is not recognised. */
export async function tailOf(
  context: Context,
  row: SessionRow,
  cursor: number,
  hide: (turns: LoggedTurn[]) => Promise<LoggedTurn[]>,
): Promise<LoggedTurn[]> {
  const source = openTranscript(context, row)
  if (!source) return []
  const turns: LoggedTurn[] = []
  try {
    const start = byteOffsetOfLine(source, cursor)
    await readMessages(formatOf(row.agent), source, {
      message({ byteOffset, entry, event }) {
        const logged = byteOffset < start || entry.isSubagent ? null : toLogged(event)
        if (!logged) return
        if (logged.kind === 'prompt' || turns.length === 0)
          turns.push({ atMs: entry.atMs, events: [] })
        turns.at(-1)?.events.push(logged)
      },
    })
  } finally {
    source.close()
  }
  const cut = (event: LoggedEvent): LoggedEvent =>
    event.kind === 'call'
      ? { ...event, input: event.input.slice(0, MAX_LOGGED_INPUT_CHARS) }
      : event
  return (await hide(turns)).map(({ atMs, events }) => ({ atMs, events: events.map(cut) }))
}

function toLogged(event: TranscriptEvent): LoggedEvent | null {
  if (event.kind === 'prompt' || event.kind === 'reply')
    return { kind: event.kind, text: event.text }
  if (event.kind !== 'call') return null
  return {
    kind: 'call',
    tool: event.tool,
    input: JSON.stringify(event.input).slice(0, 4 * MAX_LOGGED_INPUT_CHARS),
  }
}

/** Where the file goes on after that many lines. */
function byteOffsetOfLine(source: ByteSource, lineCount: number): number {
  let left = lineCount
  for (let start = 0; start < source.size && left > 0; start += SLICE_BYTES) {
    const slice = source.read(start, SLICE_BYTES)
    for (let at = slice.indexOf('\n'); at !== -1; at = slice.indexOf('\n', at + 1)) {
      if (--left === 0) return start + at + 1
    }
  }
  return lineCount === 0 ? 0 : source.size
}
