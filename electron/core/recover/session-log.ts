import type { Context } from '../context'
import { fileAt, type FileRow } from '../db/files'
import { conversationProse } from '../db/messages'
import { type KnownSession, subagentFiles } from '../db/sessions'
import { damageWarnings } from '../db/warnings'
import { openTranscript } from '../sources/open-transcript'
import { formatOf } from '../transcripts'
import { readSessionLog } from './log/read'
import type { SessionLog, Step } from './log/steps'

/** The composer asks again at every tick, mostly about the same bytes. */
const lastRead = new WeakMap<Context, { version: string; log: SessionLog }>()

export async function loadSessionLog(context: Context, row: KnownSession): Promise<SessionLog> {
  const indexed = fileAt(context.mirror, row.path)
  const files = [
    { ...row, subagentId: indexed?.subagentId ?? null, crc: indexed?.crc },
    ...subagentFiles(context.mirror, row).filter(({ path }) => path !== row.path),
  ]
  const version = files.map(({ path, size, crc, source }) => [path, size, crc, source]).join()
  const known = lastRead.get(context)
  if (known?.version === version) return known.log
  const log = await readSessionLog(
    formatOf(row.agent),
    files.map((file) => ({ subagent: file.subagentId, open: () => openTranscript(context, file) })),
  )
  if (log.steps.length === 0 && indexed) log.steps = stepsInMirror(context, indexed)
  log.isDamaged = damageWarnings(context.mirror, row.sessionId).length > 0
  lastRead.set(context, { version, log })
  return log
}

/** Of a transcript that is gone and has no copy, the mirror still holds what was said. */
function stepsInMirror({ mirror }: Context, row: FileRow): Step[] {
  return conversationProse(mirror, row.id).map(({ kind, seq, atMs, text }): Step => {
    const said = { anchor: { subagent: null, seq }, atMs, text: text ?? '' }
    return kind === 'prompt'
      ? { kind, ...said, isMidTurn: false }
      : { kind: 'reply', ...said, endsTurn: null }
  })
}
