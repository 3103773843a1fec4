// Reads the transcripts, since the index knows only whole words and holds no tool text.
import { setImmediate } from 'node:timers/promises'
import type { ParsedInput } from '../../../shared/contract'
import type { FoundInSession } from '../../../shared/models/search'
import type { Context } from '../context'
import type { FileRow } from '../db/files'
import { type MessageRow, messagesAfter } from '../db/messages'
import { findSession, subagentFiles } from '../db/sessions'
import { withReadBack } from '../sources/read-back'
import { textOf } from '../transcripts/text-of'
import { findMatches } from '.'
import { readFilters } from './filters'
import { parseQuery } from './query'

/** Other calls are answered between pages. */
const PAGE_MESSAGES = 500

interface Finder {
  isWanted: (message: MessageRow) => boolean
  count: (text: string) => number
  terms: Set<string>
}

type Found = FoundInSession['items'][number] & { orderMs: number }

/** In reading order. A subagent's items stand where it was started. */
export async function findInSession(
  context: Context,
  { id, text, isQuery }: ParsedInput<'search.inSession'>,
): Promise<FoundInSession> {
  const session = findSession(context.mirror, id)
  if (text.trim() === '') return { items: [], terms: [] }
  const finder = isQuery ? await queryFinder(context, session.sessionId, text) : textFinder(text)
  const found = [await findInFile(context, session, null, finder)]
  for (const file of subagentFiles(context.mirror, session)) {
    if (file.id !== session.id) found.push(await findInFile(context, file, file.subagentId, finder))
  }
  const items = found
    .flat()
    .sort((a, b) => a.orderMs - b.orderMs)
    .map(({ anchor, count }) => ({ anchor, count }))
  return { items, terms: [...finder.terms] }
}

function textFinder(typed: string): Finder {
  const fold = (text: string): string => text.normalize().toLowerCase()
  const wanted = fold(typed)
  return {
    isWanted: () => true,
    count: (text) => fold(text).split(wanted).length - 1,
    terms: new Set([typed]),
  }
}

async function queryFinder(context: Context, sessionId: string, typed: string): Promise<Finder> {
  const query = parseQuery(typed)
  query.filters.session = [sessionId]
  const filters = await readFilters(context, query)
  const { matches, highlighter } = findMatches(context.mirror, query, filters, 1, context.clock())
  const places = matches[0]?.kind === 'session' ? matches[0].places : []
  const ids = new Set(places.map(({ id }) => id))
  const terms = new Set<string>()
  return {
    isWanted: ({ id }) => ids.has(id),
    count(text) {
      const spans = highlighter.spansIn(text)
      for (const { start, end } of spans) terms.add(text.slice(start, end))
      return Math.max(1, spans.length)
    },
    terms,
  }
}

async function findInFile(
  context: Context,
  file: FileRow,
  subagent: string | null,
  finder: Finder,
): Promise<Found[]> {
  const items = new Map<number, Found>()
  let orderMs = subagent === null ? 0 : (file.startedMs ?? file.endedMs)
  let page: MessageRow[] = []
  do {
    page = messagesAfter(context.mirror, file.id, page.at(-1)?.seq ?? -1, PAGE_MESSAGES)
    withReadBack(context, file, (readBack) => {
      for (const row of page) {
        if (subagent === null) orderMs = Math.max(orderMs, row.atMs ?? 0)
        const seq = row.callSeq ?? row.seq
        const item = items.get(seq) ?? { anchor: { subagent, seq }, count: 0, orderMs }
        items.set(seq, item)
        if (!finder.isWanted(row)) continue
        const event = row.text === null ? readBack(row)?.event : undefined
        item.count += finder.count(event ? textOf(event) : (row.text ?? ''))
      }
    })
    await setImmediate()
  } while (page.length === PAGE_MESSAGES)
  return [...items.values()].filter(({ count }) => count > 0)
}
