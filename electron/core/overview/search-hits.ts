import type { Output, ParsedInput } from '../../../shared/contract'
import { ITEM_NAMES } from '../../../shared/format/section'
import { type HandoffContent, Section } from '../../../shared/models/handoff'
import type { SearchHit, SearchResult, SessionMatch } from '../../../shared/models/search'
import type { Context } from '../context'
import { fileById, type FileRow, type WithFacts, withFacts } from '../db/files'
import { handoffBody, handoffById, toSummary } from '../db/handoffs'
import { messageById, type MessageKind, type MessageRow } from '../db/messages'
import { remembered } from '../db/remembered'
import { sessionById, type SessionRow } from '../db/sessions'
import { inSnapshot } from '../db/snapshot'
import { findMatches } from '../search'
import { readFilters } from '../search/filters'
import type { Highlighter } from '../search/highlight'
import type { Match, Place } from '../search/match'
import { parseQuery } from '../search/query'
import { snippetOf, type TextForm } from '../search/snippet'
import { type SessionView, sessionView } from '../sessions/view'
import { type SecretLookup, secretLookup, withLookup } from '../sources/known-secrets'
import { withReadBack } from '../sources/read-back'
import type { TranscriptEvent } from '../transcripts/events'
import { textOf } from '../transcripts/text-of'

const SPEAKERS: Record<MessageKind, string> = {
  prompt: 'You',
  reply: 'Reply',
  title: 'Title',
  plan: 'Plan',
  thinking: 'Thinking',
  call: 'Tool call',
  result: 'Tool output',
  failure: 'Tool error',
  notice: 'Notice',
  compaction: 'Compaction',
}

/** The index ignores signs, so this many messages of the first hit are read in search of a pasted line's own. */
const READ_FOR_PHRASE = 8

/** What the hits of one answer share. */
interface Page {
  context: Context
  view: SessionView
  highlighter: Highlighter
  lookUp: SecretLookup
  otherMatches: number
}

type Source = { text: string; form: TextForm } & Pick<SessionMatch, 'foundIn' | 'at' | 'anchor'>

/** It reads the mirror before it first waits, so that all hits share one snapshot. */
async function sessionHit(
  page: Page,
  match: Match & { kind: 'session' },
  isFirst: boolean,
): Promise<SearchHit | null> {
  const stored = sessionById(page.context.mirror, match.sessionId)
  if (!stored) return null
  const row = withFacts(stored)
  const sources = readSources(page, row, match.places, isFirst)
  const [session, known] = await Promise.all([
    page.view(row),
    page.lookUp({ session: row.sessionId }),
  ])
  async function describe({ text, form, ...place }: Source): Promise<SessionMatch> {
    const { snippet, highlights } = await snippetOf(text, page.highlighter, form, known)
    return { snippet, highlights, ...place }
  }
  const at = new Date(match.atMs).toISOString()
  const title: Source = { text: row.title ?? '', form: 'plain', foundIn: 'Title', at, anchor: null }
  const [best = title, ...others] = sources
  return {
    kind: 'session',
    id: session.id,
    project: session.project,
    title: session.title,
    ...(await describe(best)),
    matchCount: match.count,
    missingWords: match.missingWords,
    otherMatches: await Promise.all(others.map(describe)),
    session,
  }
}

/** As many as the hit shows, best first. */
function readSources(
  { context, highlighter, otherMatches }: Page,
  session: WithFacts<SessionRow>,
  places: Place[],
  isFirst: boolean,
): Source[] {
  const sources: Source[] = []
  let isSettled = !isFirst
  for (const [at, { id, seq, isPhrase }] of places.entries()) {
    isSettled ||= !isPhrase || at >= READ_FOR_PHRASE || places.length === 1
    if (isSettled && sources.length > otherMatches) break
    const message = messageById(context.mirror, id)
    const file =
      message &&
      (message.fileId === session.id ? session : fileById(context.mirror, message.fileId))
    if (!message || !file) continue
    const source: Source = {
      ...textAt(context, file, message),
      at: new Date(message.atMs ?? session.endedMs).toISOString(),
      anchor: { subagent: file.subagentId, seq },
    }
    const isBest: boolean = !isSettled && highlighter.isQuotedIn(source.text)
    sources.splice(isBest ? 0 : sources.length, 0, source)
    isSettled ||= isBest
  }
  return sources.slice(0, 1 + otherMatches)
}

function textAt(
  context: Context,
  file: FileRow | WithFacts<FileRow>,
  message: MessageRow,
): Pick<Source, 'text' | 'form' | 'foundIn'> {
  const speaker = file.source === 'fragments' ? 'Prompt history' : SPEAKERS[message.kind]
  const foundIn = file.role === 'subagent' ? `Subagent, ${speaker.toLowerCase()}` : speaker
  const isMarkdown = message.kind === 'reply' || message.kind === 'plan'
  if (message.text !== null)
    return { text: message.text, form: isMarkdown ? 'markdown' : 'plain', foundIn }
  try {
    const event = withReadBack(context, file, (readBack) => readBack(message)?.event)
    if (event)
      return {
        text: textOf(event),
        form: formOf(event),
        foundIn: event.kind === 'call' && file.role === 'session' ? event.tool : foundIn,
      }
  } catch (error) {
    context.log.error(`Cannot read a match in ${file.path}`, error)
  }
  return { text: '(The text of this match can no longer be read.)', form: 'plain', foundIn }
}

function formOf(event: TranscriptEvent): TextForm {
  if (event.kind === 'result') return 'output'
  return event.kind === 'call' && event.action.type === 'tasks' ? 'tasks' : 'plain'
}

async function handoffHit(
  { context: { mirror }, highlighter, lookUp }: Page,
  match: Match & { kind: 'handoff' },
): Promise<SearchHit | null> {
  const row = handoffById(mirror, match.handoffId)
  if (!row) return null
  const handoff = toSummary(row)
  const { content, text } = handoffBody(mirror, row.id)
  const known = await lookUp({ handoff: row.id })
  const found = await snippetOf(text, highlighter, 'markdown', known)
  const { line } = found
  const { snippet, highlights } =
    line === null
      ? await snippetOf(row.nextStep ?? content.goal ?? text, highlighter, 'markdown', known)
      : found
  return {
    kind: 'handoff',
    id: row.id,
    project: row.project,
    title: row.title,
    snippet,
    at: handoff.writtenAt,
    highlights,
    foundIn: sectionAt(content, line),
    matchCount: highlighter.countLines(text) || null,
    missingWords: match.missingWords,
    line,
    handoff,
  }
}

function sectionAt(content: HandoffContent, line: number | null): string {
  const section = Section.options.find((name) => content[name].some((item) => item.line === line))
  return section === undefined ? 'Handoff' : ITEM_NAMES[section]
}

const correctionNote = ({ typed, used }: SearchResult['corrections'][number]): string =>
  used === null
    ? `Nothing has “${typed}”, so it was left out.`
    : `Searched for “${used}” instead of “${typed}”. Put it in quotes to keep it.`

export async function searchHits(
  context: Context,
  { query: typed, limit, otherMatches }: ParsedInput<'search.query'>,
): Promise<Output<'search.query'>> {
  const query = parseQuery(typed)
  const { words, notes } = query
  if (words.length + Object.keys(query.filters).length === 0)
    return { hits: [], hasMore: false, notes, corrections: [] }
  const filters = await readFilters(context, query)
  const { mirror, archive } = context
  const view = await sessionView(context)
  const lookUp = secretLookup(context)
  const { matches, described, ...found } = inSnapshot([mirror, archive], () => {
    const { highlighter, ...ranked } = findMatches(
      remembered(mirror),
      query,
      filters,
      limit,
      context.clock(),
    )
    const page = { context, view, highlighter, lookUp, otherMatches }
    const toHit = (match: Match, at: number): Promise<SearchHit | null> =>
      match.kind === 'session' ? sessionHit(page, match, at === 0) : handoffHit(page, match)
    return { ...ranked, described: Promise.all(ranked.matches.slice(0, limit).map(toHit)) }
  })
  const hits = (await described).filter((hit) => hit !== null)
  // With no word left, "no match" says it all.
  const corrections = found.corrections.filter(({ used }) => used !== null || matches.length > 0)
  notes.push(...corrections.map(correctionNote))
  const hasMore = hits.length > 0 && matches.length > limit
  return withLookup({ hits, hasMore, notes, corrections }, lookUp)
}
