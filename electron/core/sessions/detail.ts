import { existsSync } from 'node:fs'
import type { Output, ParsedInput } from '../../../shared/contract'
import type { Warning } from '../../../shared/models/basics'
import type { Context } from '../context'
import { handoffsOfSession, toSummary } from '../db/handoffs'
import { findSession, forksOf, type SessionRow, subagentFiles } from '../db/sessions'
import { damageWarnings } from '../db/warnings'
import { forgetSession } from '../ingest/forget'
import { transcriptBases } from '../sources/open-transcript'
import { toSubagent } from './conversation'
import { generationsOf } from './export'
import { toSession } from './view'

export async function sessionDetail(
  context: Context,
  { id }: ParsedInput<'sessions.get'>,
): Promise<Output<'sessions.get'>> {
  const { mirror } = context
  const row = findSession(mirror, id)
  return {
    session: await toSession(context, row),
    subagents: subagentFiles(mirror, row).map(toSubagent),
    handoffs: handoffsOfSession(mirror, row.sessionId).map(toSummary),
    warnings: [...damageWarnings(mirror, row.sessionId), ...missingBaseWarnings(context, row)],
    generations: generationsOf(context, row).map(({ generation, size, keptMs }) => ({
      generation,
      bytes: size,
      keptAt: new Date(keptMs).toISOString(),
    })),
  }
}

function missingBaseWarnings(context: Context, row: SessionRow): Warning[] {
  const { missingId } = transcriptBases(context, row)
  if (missingId === null) return []
  const message = `It goes on from the transcript ${missingId}, which is gone. Its earlier turns are missing, and it cannot be resumed.`
  return [{ path: row.path, message }]
}

export async function forgetSessionById(
  context: Context,
  { id }: ParsedInput<'sessions.forget'>,
): Promise<Output<'sessions.forget'>> {
  const row = findSession(context.mirror, id)
  const { transcriptPath } = await toSession(context, row)
  const forks = forksOf(context.mirror, row)
  const forgotten = await forgetSession(context, row)
  return {
    ...forgotten,
    forks,
    remainingPath: existsSync(transcriptPath) ? transcriptPath : null,
  }
}
