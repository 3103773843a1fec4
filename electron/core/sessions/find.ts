// Counts in the items as the window gets them, so that every match can be shown and none is a secret.
import { setImmediate } from 'node:timers/promises'
import type { ParsedInput } from '../../../shared/contract'
import { readableHunks } from '../../../shared/diff'
import { BatonError } from '../../../shared/errors'
import { relativeTo } from '../../../shared/format/path'
import type { ConversationItem } from '../../../shared/models/conversation'
import type { FoundInSession } from '../../../shared/models/search'
import { typedPattern } from '../../../shared/typed-pattern'
import type { Context } from '../context'
import type { FileRow } from '../db/files'
import { messageById, type MessageRow, shownAfter } from '../db/messages'
import { findSession, type SessionRow, subagentFiles } from '../db/sessions'
import { findMatches } from '../search'
import { readFilters } from '../search/filters'
import { parseQuery } from '../search/query'
import { knownSecrets } from '../sources/known-secrets'
import { readRawItems, WHOLE_ITEM_CHARS } from './conversation'
import { withExcerpts } from './conversation-item'

/** Other calls are answered between pages. */
const PAGE_ITEMS = 50

interface Finder {
  /** The items that a search has picked. Without it, all that hold the text are meant. */
  isPicked?: (row: MessageRow) => boolean
  matchesIn: (text: string) => string[]
}

type Found = FoundInSession['items'][number] & { orderMs: number }

/** Each keystroke starts a find, which ends the one before it. */
const latestFinds = new WeakMap<Context['mirror'], { sessionId: string; text: string }>()

/** In reading order. A subagent's items stand where it was started. */
export async function findInSession(
  context: Context,
  { id, text, isQuery }: ParsedInput<'search.inSession'>,
): Promise<FoundInSession> {
  const { mirror } = context
  const session = findSession(mirror, id)
  const { sessionId } = session
  if (text.trim() === '') return { items: [], terms: [] }
  latestFinds.set(mirror, { sessionId, text })
  const finder = isQuery ? await queryFinder(context, sessionId, text) : textFinder(text)
  const known = await knownSecrets(context, { session: sessionId })
  const found: Found[] = []
  const terms = new Set(isQuery ? [] : [text])

  const subagents = subagentFiles(mirror, session).filter((file) => file.id !== session.id)
  for (const file of [session, ...subagents]) {
    const subagent = file === session ? null : file.subagentId
    let orderMs = file === session ? 0 : (file.startedMs ?? file.endedMs)
    for await (const rows of pagesOfRows(context, file)) {
      const latest = latestFinds.get(mirror)
      if (latest?.sessionId === sessionId && latest.text !== text)
        throw new BatonError('unavailable', 'Another text is being looked for in this session.')
      const picked = rows.filter(finder.isPicked ?? (() => true))
      // Hiding secrets costs most, so only items that may count go through it.
      const likely = readRawItems(context, session, file, picked, WHOLE_ITEM_CHARS).filter(
        (item) => finder.isPicked ?? matchesInItem(item, session, finder).length > 0,
      )
      const items = await withExcerpts(likely, WHOLE_ITEM_CHARS, known)
      for (const { seq, atMs } of rows) {
        if (file === session) orderMs = Math.max(orderMs, atMs ?? 0)
        const item = items.find((each) => each.seq === seq)
        if (!item) continue
        const matches = matchesInItem(item, session, finder)
        if (isQuery) for (const match of matches) terms.add(match)
        // A search counts messages, and a typed text each time that it occurs.
        const count = isQuery ? 1 : matches.length
        if (count > 0) found.push({ anchor: { subagent, seq }, count, orderMs })
      }
    }
  }
  const items = found
    .sort((a, b) => a.orderMs - b.orderMs)
    .map(({ anchor, count }) => ({ anchor, count }))
  return { items, terms: [...terms] }
}

async function* pagesOfRows({ mirror }: Context, file: FileRow): AsyncGenerator<MessageRow[]> {
  for (let after: number | undefined = -1; after !== undefined;) {
    const rows = shownAfter(mirror, file.id, after, PAGE_ITEMS)
    yield rows
    await setImmediate()
    after = rows.at(-1)?.seq
  }
}

function textFinder(typed: string): Finder {
  const pattern = typedPattern(typed.normalize())
  return { matchesIn: (text) => text.normalize().match(pattern) ?? [] }
}

async function queryFinder(context: Context, sessionId: string, typed: string): Promise<Finder> {
  const query = parseQuery(typed)
  query.filters.session = [sessionId]
  const filters = await readFilters(context, query)
  const { matches, highlighter } = findMatches(context.mirror, query, filters, 1, context.clock())
  const places = matches[0]?.kind === 'session' ? matches[0].places : []
  const messages = places.flatMap(({ id }) => messageById(context.mirror, id) ?? [])
  const picked = new Set(messages.map(({ fileId, callSeq, seq }) => `${fileId} ${callSeq ?? seq}`))
  return {
    isPicked: ({ fileId, seq }) => picked.has(`${fileId} ${seq}`),
    matchesIn: (text) => highlighter.spansIn(text).map(({ start, end }) => text.slice(start, end)),
  }
}

/** A call's one-line summary mostly repeats its body, and counts only where that has no match. */
function matchesInItem(
  item: ConversationItem,
  { cwd }: SessionRow,
  { matchesIn }: Finder,
): string[] {
  if (item.kind === 'compaction') return []
  if (item.kind !== 'tool') return matchesIn(item.body.text)
  const edits = item.edits.flatMap(({ path, before, after }) => [
    path === item.summary ? '' : relativeTo(path, cwd),
    ...readableHunks(before?.text ?? '', after.text, Infinity).flatMap(({ lines }) =>
      lines.map((line) => line.slice(1)),
    ),
  ])
  const inBody = [...edits, item.input?.text ?? '', item.output?.text ?? ''].flatMap(matchesIn)
  return inBody.length > 0 ? inBody : matchesIn(relativeTo(item.summary, cwd))
}
