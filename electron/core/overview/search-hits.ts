import type { Output, ParsedInput } from '../../../shared/contract'
import { ITEM_NAMES } from '../../../shared/format/section'
import { type HandoffContent, Section } from '../../../shared/models/handoff'
import type { SearchHit } from '../../../shared/models/search'
import type { Context } from '../context'
import { fileById, type FileRow } from '../db/files'
import { handoffBody, handoffById, toSummary } from '../db/handoffs'
import { messageById, type MessageKind, type MessageRow } from '../db/messages'
import { sessionById } from '../db/sessions'
import { findMatches } from '../search'
import { readFilters } from '../search/filters'
import { createHighlighter, type Highlighter } from '../search/highlight'
import type { Match } from '../search/match'
import { placesNamed } from '../search/project-filter'
import { parseQuery } from '../search/query'
import { snippetOf, type TextForm } from '../search/snippet'
import { type SessionView, sessionView } from '../sessions/view'
import { type SecretLookup, secretLookup } from '../sources/known-secrets'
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

interface Source {
  text: string
  form: TextForm
  foundIn: string
}

type Described = { hit: SearchHit; wordsFound: number } | null

async function sessionHit(
  context: Context,
  view: SessionView,
  match: Match & { kind: 'session' },
  highlight: Highlighter,
  lookUp: SecretLookup,
): Promise<Described> {
  const { mirror } = context
  const row = sessionById(mirror, match.sessionId)
  if (!row) return null
  const session = await view(row)
  const message = match.messageId === null ? undefined : messageById(mirror, match.messageId)
  const file = message && (message.fileId === row.id ? row : fileById(mirror, message.fileId))
  const { text, form, foundIn }: Source =
    message && file
      ? textAt(context, file, message)
      : { text: row.title ?? '', form: 'plain', foundIn: 'Title' }
  const known = await lookUp({ session: row.sessionId })
  const { snippet, highlights, wordsFound } = await snippetOf(text, highlight, form, known)
  const isPlaced = message && file && message.kind !== 'title'
  const hit: SearchHit = {
    kind: 'session',
    id: session.id,
    project: session.project,
    title: session.title,
    snippet,
    at: new Date(match.atMs).toISOString(),
    highlights,
    foundIn,
    matchCount: match.count,
    missingWords: [],
    otherMatches: [],
    anchor: isPlaced ? { subagent: file.subagentId, seq: message.callSeq ?? message.seq } : null,
    session,
  }
  return { hit, wordsFound }
}

function formOf(event: TranscriptEvent): TextForm {
  if (event.kind === 'result') return 'output'
  return event.kind === 'call' && event.action.type === 'tasks' ? 'tasks' : 'plain'
}

function textAt(context: Context, file: FileRow, message: MessageRow): Source {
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

async function handoffHit(
  { mirror }: Context,
  match: Match & { kind: 'handoff' },
  highlight: Highlighter,
  lookUp: SecretLookup,
): Promise<Described> {
  const row = handoffById(mirror, match.handoffId)
  if (!row) return null
  const handoff = toSummary(row)
  const { content, text } = handoffBody(mirror, row.id)
  const known = await lookUp({ handoff: row.id })
  const found = await snippetOf(text, highlight, 'markdown', known)
  const { line, wordsFound } = found
  const { snippet, highlights } =
    line === null
      ? await snippetOf(row.nextStep ?? content.goal ?? text, highlight, 'markdown', known)
      : found
  const hit: SearchHit = {
    kind: 'handoff',
    id: row.id,
    project: row.project,
    title: row.title,
    snippet,
    at: handoff.writtenAt,
    highlights,
    foundIn: sectionAt(content, line),
    matchCount: found.matchCount || null,
    missingWords: [],
    line,
    handoff,
  }
  return { hit, wordsFound }
}

function sectionAt(content: HandoffContent, line: number | null): string {
  const section = Section.options.find((name) => content[name].some((item) => item.line === line))
  return section === undefined ? 'Handoff' : ITEM_NAMES[section]
}

export async function searchHits(
  context: Context,
  { query: typed, limit }: ParsedInput<'search.query'>,
): Promise<Output<'search.query'>> {
  const query = parseQuery(typed)
  const { words, notes } = query
  if (words.length + Object.keys(query.filters).length === 0)
    return { hits: [], hasMore: false, notes, corrections: [] }
  const filters = await readFilters(query, context.clock(), (name) => placesNamed(context, name))
  const { matches, fit } = findMatches(context.mirror, words, filters, limit, context.clock())

  const highlight = createHighlighter(words)
  const view = await sessionView(context)
  const lookUp = secretLookup(context)
  const hits: SearchHit[] = []
  for (const match of matches.slice(0, limit)) {
    const described = await (match.kind === 'session'
      ? sessionHit(context, view, match, highlight, lookUp)
      : handoffHit(context, match, highlight, lookUp))
    if (described && (fit !== 'loose' || described.wordsFound === words.length))
      hits.push(described.hit)
  }
  if (fit === 'scattered' && hits.length > 0) {
    notes.push('No one message has all these words. These sessions have them in several.')
  }
  return { hits, hasMore: hits.length > 0 && matches.length > limit, notes, corrections: [] }
}
