import type { Context } from '../../context'
import { handoffBody, type HandoffRow } from '../../db/handoffs'
import { countMessages } from '../../db/messages'
import { sessionById } from '../../db/sessions'
import { documentOf } from '../../dialects'
import { readStoredSession, type StoredSession } from '../../dialects/bundle/stored'
import { companionsOf } from '../../ingest/handoffs/read-file'
import type { Examination } from '../../recover/examine'
import { hideSecrets } from '../../secrets'
import { type Origin, uuidOf } from './build'

/** A session file together with its memory files. Null for any other handoff. */
export async function storedSessionOf(
  { mirror }: Context,
  row: HandoffRow,
): Promise<StoredSession | null> {
  if (row.dialect !== 'bundle') return null
  const doc = documentOf({ path: row.path, bytes: Buffer.from(handoffBody(mirror, row.id).text) })
  const companions = companionsOf(row.path).flatMap((file) => documentOf(file) ?? [])
  return hideSecrets(doc && readStoredSession(doc, companions), [])
}

export function originOfSession(
  { mirror, clock }: Context,
  { session, workspace }: Examination,
): Origin {
  const row = sessionById(mirror, session.id)
  const now = new Date(clock()).toISOString()
  const { branch = session.branch, head = null } = workspace?.status ?? {}
  return {
    sessionId: session.id,
    git: { branch, head },
    createdAt: session.startedAt ?? now,
    updatedAt: now,
    thoughtCount: row ? countMessages(mirror, row.id, 'thinking') : 0,
    stored: null,
  }
}

/** It keeps the handoff's own commit, so that what has changed since is still found. */
export async function originOfHandoff(context: Context, row: HandoffRow): Promise<Origin> {
  const { branch, commit } = handoffBody(context.mirror, row.id).content
  const stored = await storedSessionOf(context, row)
  const writtenAt = new Date(row.writtenMs).toISOString()
  return {
    sessionId: stored?.session_id ?? uuidOf(row.path),
    git: { branch, head: commit },
    createdAt: writtenAt,
    updatedAt: writtenAt,
    thoughtCount: 0,
    stored,
  }
}
