// Reads the transcripts, since the index knows only whole words and holds no tool text.
import { setImmediate } from 'node:timers/promises'
import type { FoundInSession } from '../../../shared/models/search'
import type { Context } from '../context'
import type { FileRow } from '../db/files'
import { type MessageRow, messagesAfter } from '../db/messages'
import { findSession, subagentFiles } from '../db/sessions'
import { withReadBack } from '../sources/read-back'
import { textOf } from '../transcripts/text-of'

/** Other calls are answered between pages. */
const PAGE_MESSAGES = 500

type Found = FoundInSession['items'][number] & { orderMs: number }

const fold = (text: string): string => text.normalize().toLowerCase()

/** Every item that holds the text, in reading order. A subagent's stand where it was started. */
export async function findInSession(
  context: Context,
  id: string,
  text: string,
): Promise<FoundInSession> {
  const session = findSession(context.mirror, id)
  if (text.trim() === '') return { items: [], terms: [] }
  const found: Found[][] = []
  for (const file of [session, ...subagentFiles(context.mirror, session)]) {
    if (file === session || file.id !== session.id)
      found.push(await findInFile(context, file, file !== session, fold(text)))
  }
  const items = found
    .flat()
    .sort((a, b) => a.orderMs - b.orderMs)
    .map(({ anchor, count }) => ({ anchor, count }))
  return { items, terms: [text] }
}

async function findInFile(
  context: Context,
  file: FileRow,
  isSubagent: boolean,
  folded: string,
): Promise<Found[]> {
  const subagent = isSubagent ? file.subagentId : null
  const items = new Map<number, Found>()
  let orderMs = isSubagent ? (file.startedMs ?? file.endedMs) : 0
  let page: MessageRow[] = []
  do {
    page = messagesAfter(context.mirror, file.id, page.at(-1)?.seq ?? -1, PAGE_MESSAGES)
    withReadBack(context, file, (readBack) => {
      for (const row of page) {
        if (!isSubagent) orderMs = Math.max(orderMs, row.atMs ?? 0)
        const event = row.text === null ? readBack(row)?.event : undefined
        const seq = row.callSeq ?? row.seq
        const item = items.get(seq) ?? { anchor: { subagent, seq }, count: 0, orderMs }
        item.count += fold(event ? textOf(event) : (row.text ?? '')).split(folded).length - 1
        items.set(seq, item)
      }
    })
    await setImmediate()
  } while (page.length === PAGE_MESSAGES)
  return [...items.values()].filter(({ count }) => count > 0)
}
