import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type {
  Anchor,
  ConversationItem,
  ConversationPage,
  Subagent,
} from '../../../shared/models/conversation'
import type { Context } from '../context'
import { factsOf, type FileRow } from '../db/files'
import { messageAt, type MessageRow, resultOf, shownAfter, shownBefore } from '../db/messages'
import { findSession, type SessionRow, subagentFiles } from '../db/sessions'
import { knownSecrets } from '../sources/known-secrets'
import { withReadBack } from '../sources/read-back'
import type { Call } from '../transcripts/events'
import { toItem, withExcerpts } from './conversation-item'

export const WHOLE_ITEM_CHARS = 2_000_000

type Request = ParsedInput<'sessions.conversation'>

export const toSubagent = ({ subagentId, title }: FileRow): Subagent => ({
  id: subagentId ?? '',
  title,
})

export async function conversationPage(
  context: Context,
  request: Request,
): Promise<ConversationPage> {
  const { mirror } = context
  const session = findSession(mirror, request.id)
  const file = fileOf(context, session, request.subagent)
  const rows = rowsAt(context, file, request)
  const [first, last] = [rows[0], rows.at(-1)]
  return {
    items: await readItems(context, session, file, rows, request.maxChars),
    hasEarlier: first !== undefined && shownBefore(mirror, file.id, first.seq, 1).length > 0,
    hasLater: last !== undefined && shownAfter(mirror, file.id, last.seq, 1).length > 0,
  }
}

export async function conversationItem(
  context: Context,
  id: string,
  { subagent, seq }: Anchor,
): Promise<ConversationItem> {
  const session = findSession(context.mirror, id)
  const file = fileOf(context, session, subagent)
  const row = messageAt(context.mirror, file.id, seq)
  const shown = row && messageAt(context.mirror, file.id, row.callSeq ?? seq)
  const [item] = await readItems(context, session, file, shown ? [shown] : [], WHOLE_ITEM_CHARS)
  if (!item) throw new BatonError('not-found', `Session ${session.sessionId} has no item ${seq}.`)
  return item
}

function fileOf({ mirror }: Context, session: SessionRow, subagent: string | null): FileRow {
  if (subagent === null) return session
  const file = subagentFiles(mirror, session).find(({ subagentId }) => subagentId === subagent)
  if (file) return file
  throw new BatonError('not-found', `Session ${session.sessionId} has no subagent ${subagent}.`)
}

function rowsAt(
  { mirror }: Context,
  { id, nextSeq }: FileRow,
  { position, limit }: Request,
): MessageRow[] {
  if (position === 'start') return shownAfter(mirror, id, -1, limit)
  if (position === 'end') return shownBefore(mirror, id, nextSeq, limit)
  if ('before' in position) return shownBefore(mirror, id, position.before, limit)
  if ('after' in position) return shownAfter(mirror, id, position.after, limit)
  if ('at' in position) return position.at.flatMap((seq) => messageAt(mirror, id, seq) ?? [])
  const seq = messageAt(mirror, id, position.around)?.callSeq ?? position.around
  const earlier = shownBefore(mirror, id, seq, Math.floor(limit / 2))
  return [...earlier, ...shownAfter(mirror, id, seq - 1, limit - earlier.length)]
}

async function readItems(
  context: Context,
  session: SessionRow,
  file: FileRow,
  rows: MessageRow[],
  maxChars: number,
): Promise<ConversationItem[]> {
  const items = readRawItems(context, session, file, rows, maxChars)
  return withExcerpts(items, maxChars, await knownSecrets(context, { session: session.sessionId }))
}

/** They hold secrets until they have passed through `withExcerpts`. */
export function readRawItems(
  context: Context,
  session: SessionRow,
  file: FileRow,
  rows: MessageRow[],
  maxChars: number,
): ConversationItem[] {
  if (rows.length === 0) return []
  let subagents: FileRow[] | undefined

  /** A subagent that was cut off left no result to name it, but it starts with the call's brief. */
  function subagentOf({ action }: Call, named: string | null): Subagent | null {
    if (action.type !== 'delegate') return null
    subagents ??= subagentFiles(context.mirror, session)
    const brief = action.brief.trim().replace(/\s+/g, ' ')
    const startsAsBriefed = (candidate: FileRow): boolean =>
      brief.startsWith(factsOf(candidate).titles.opening?.replace(/…$/, '') ?? '\0')
    const found =
      subagents.find(({ subagentId }) => subagentId === named) ?? subagents.find(startsAsBriefed)
    return found && found.id !== file.id ? toSubagent(found) : null
  }

  return withReadBack(context, file, (readBack) =>
    rows.map((row) => {
      const result = row.kind === 'call' ? resultOf(context.mirror, row) : undefined
      const recorded = readBack(row)
      const isInlineSubagent = file.role === 'session' && recorded?.entry.isSubagent === true
      const resultEvent = (result && readBack(result)?.event) ?? null
      return toItem(row, recorded?.event ?? null, {
        resultEvent,
        isInlineSubagent,
        subagentOf,
        maxChars,
      })
    }),
  )
}
