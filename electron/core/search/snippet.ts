import type { Span } from '../../../shared/models/basics'
import { createRedactor, HIDDEN, hideSecrets } from '../secrets'
import type { KnownSecret } from '../secrets/known'
import { densest, type Highlighter } from './highlight'

export interface Snippet {
  snippet: string
  highlights: Span[]
  /** The line of the text on which the match starts. Null if no word was found. */
  line: number | null
}

const LEAD_CHARS = 50
const SNIPPET_CHARS = 200
/** For a long phrase. */
const MAX_SNIPPET_CHARS = 400
/** A secret is known by what stands around it, which can lie outside the snippet. */
const SECRET_CONTEXT_CHARS = 300
/** A line break before a blank line, a heading, a list item, a table row or a fence. */
const BLOCK_END = /\n[ \t]*(?:\r?\n|[#|]|[-*+] |\d+[.)] |```)/
/** The mark that opens a block, bold, and code spans. Stars next to a slash belong to a glob. */
const MARKUP = /^\s*(?:#+|[-*+>]|\d+[.)]) +|(?<!\/)\*\*(?!\/)|`/g

/** Around whole words of prose, which `__init__` and `*.ts` are not. */
const ITALICS = /(?<=^|[\s(])([_*])(\p{L}[\p{L} ,'-]*(?<! ))\1(?=$|[\s).,:;!?])/gu
const TABLE_ROW = /^\|(.*?)\|?[ \t]*$/gm
const tableCells = (_row: string, cells: string): string => cells.replaceAll(' | ', ' · ')

/** What a tool puts before each line of a file that it reads. */
const LINE_NUMBER = /^ *\d{1,7}[→\t]/gm
const TASK_STATUS = /^(?:pending|in_progress|completed)$/gm

const TIDY = {
  plain: (text: string): string => text,
  markdown: (text: string): string =>
    text.replace(ITALICS, '$2').replace(TABLE_ROW, tableCells).replace(MARKUP, ''),
  output: (text: string): string => text.replace(LINE_NUMBER, ''),
  tasks: (text: string): string =>
    [...new Set(text.replace(TASK_STATUS, '').trim().split(/\n+/))].join(' · '),
}

export type TextForm = keyof typeof TIDY

/** One line of the text around its best match, with secrets hidden. */
export async function snippetOf(
  given: string,
  { spansIn, isQuotedIn }: Highlighter,
  form: TextForm,
  known: readonly KnownSecret[],
): Promise<Snippet> {
  const isMarkdown = form === 'markdown'
  const text = given.normalize()
  const best = densest(spansIn(text), SNIPPET_CHARS - LEAD_CHARS)
  const window = windowAround(text, best ?? { start: 0, end: 0 })
  const matchEnd = Math.min(best?.end ?? 0, window.end)
  const toBlockEnd = isMarkdown ? text.slice(matchEnd, window.end).search(BLOCK_END) : -1
  if (toBlockEnd >= 0) window.end = matchEnd + toBlockEnd
  const hidden = await hiddenWindow(text, window, known)
  const tidied = TIDY[form](hidden)
  // A pasted line keeps its signs.
  const isVerbatim = tidied !== hidden && isQuotedIn(hidden) && !isQuotedIn(tidied)
  const shown = (isVerbatim ? hidden : tidied)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed()
  const isCutBefore = window.start > 0 && text[window.start - 1] !== '\n'
  const isCutAfter = toBlockEnd < 0 && /\S/.test(text.slice(window.end, window.end + 80))
  // Joined lines can read as a secret, which must go before the highlights are placed.
  const snippet = await hideSecrets(
    `${isCutBefore ? '…' : ''}${shown}${isCutAfter ? '…' : ''}`,
    known,
  )
  return {
    snippet,
    highlights: merged(spansIn(snippet)),
    line: best ? lineNumberAt(text, best.start) : null,
  }
}

function lineNumberAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}

/** Starts at the start of a line or word, and ends at the end of a word, where one is near. */
function windowAround(text: string, match: Span): Span {
  let start = Math.max(0, match.start - LEAD_CHARS)
  const lead = text.slice(start, match.start)
  if (lead.includes('\n')) start += lead.lastIndexOf('\n') + 1
  else if (start > 0) start += lead.indexOf(' ') + 1
  const end = Math.min(
    text.length,
    Math.max(start + SNIPPET_CHARS, Math.min(match.end, start + MAX_SNIPPET_CHARS)),
  )
  const lastSpace = start + text.slice(start, end).lastIndexOf(' ')
  return {
    start,
    end: end < text.length && lastSpace > Math.max(match.end, end - 30) ? lastSpace : end,
  }
}

async function hiddenWindow(
  text: string,
  { start, end }: Span,
  known: readonly KnownSecret[],
): Promise<string> {
  const reach = Math.max(0, start - SECRET_CONTEXT_CHARS)
  const around = text.slice(reach, end + SECRET_CONTEXT_CHARS)
  let shown = ''
  let at = start
  for (const secret of (await createRedactor([around], known)).find(around)) {
    if (reach + secret.end <= at || reach + secret.start >= end) continue
    shown += text.slice(at, Math.max(at, reach + secret.start)) + HIDDEN
    at = reach + secret.end
  }
  return shown + text.slice(at, Math.max(at, end))
}

function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = []
  for (const { start, end } of spans) {
    const last = result.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else result.push({ start, end })
  }
  return result
}
