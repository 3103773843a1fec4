// One item of a conversation as Markdown. No text of it can reach past its own block, or be HTML.
import { readableHunks } from '../../../shared/diff'
import { formatCount } from '../../../shared/format/amount'
import {
  MARKDOWN_NOTICES,
  NOTICE_LABELS,
  toolLabel,
  toolState,
} from '../../../shared/format/conversation'
import { relativeTo } from '../../../shared/format/path'
import { printable } from '../../../shared/format/printable'
import type {
  ConversationItem,
  Excerpt,
  FileEdit,
  ToolItem,
} from '../../../shared/models/conversation'
import { shorten } from '../../../shared/shorten'
import { blocks, fenced } from '../dialects/document/compose'
import { containedMarkdown } from './contained-markdown'

/** Of each text of a tool call. What people and the agent say is never cut. */
const TOOL_CHARS = 4000
const SUMMARY_CHARS = 120
const CONTEXT_LINES = 3
/** What Markdown would read as markup: a sign anywhere, or a line that starts like a list or code. */
const MARKUP = /[\\`*_<>#|~&$[\]]|^(?:[ \t]|[-+=]|\d+[.)])/m

export function itemMarkdown(item: ConversationItem, folder: string | null): string {
  switch (item.kind) {
    case 'prompt':
      return blocks(
        asTyped(item.body),
        item.imageCount > 0 && `*${formatCount(item.imageCount, 'image')}, not shown*`,
      )
    case 'reply':
      return contained(item.body)
    case 'thinking':
      return folded('Thinking', contained(item.body))
    case 'tool':
      return toolMarkdown(item, folder)
    case 'compaction':
      return '*Context compacted*'
    case 'notice': {
      const [label, text] = [NOTICE_LABELS[item.topic], item.body.text.trim()]
      if (text.length <= SUMMARY_CHARS && !text.includes('\n'))
        return `*${label}:* ${escapeMarkdown(text)}`
      const isMarkdown = MARKDOWN_NOTICES.includes(item.topic)
      const body = isMarkdown ? contained(item.body) : code(clipped(item.body))
      return folded(`${label}: ${text}`, body)
    }
  }
}

export const escapeMarkdown = (line: string): string =>
  printable(line)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_<>#|~&$[\]]/g, '\\$&')

function toolMarkdown(call: ToolItem, folder: string | null): string {
  const { input, edits, output, isError } = call
  const state = toolState(call)
  const name = state ? `${toolLabel(call)} (${state.toLowerCase()})` : toolLabel(call)
  const language = { shell: 'sh', json: 'json', markdown: 'markdown' }
  return folded(
    `${name}: ${relativeTo(call.summary, folder)}`,
    blocks(
      input && code(clipped(input), language[input.format]),
      ...edits.map((edit) => code(clipped(editAsDiff(edit, folder)), 'diff')),
      // The answer to an edit that worked only says so.
      output && (edits.length === 0 || isError) && code(clipped(output)),
    ),
  )
}

function editAsDiff(edit: FileEdit, folder: string | null): Excerpt {
  const { before, after } = edit
  const hunks = readableHunks(before?.text ?? '', after.text, CONTEXT_LINES)
  const text = [
    `--- ${relativeTo(edit.movedFrom ?? edit.path, folder)}`,
    `+++ ${edit.isDeleted ? '/dev/null' : relativeTo(edit.path, folder)}`,
    hunks.map(({ lines }) => lines.join('\n')).join('\n@@\n'),
  ].join('\n')
  return { text, omittedChars: (before?.omittedChars ?? 0) + after.omittedChars }
}

function clipped({ text, omittedChars }: Excerpt): Excerpt {
  const kept = text.slice(0, TOOL_CHARS).toWellFormed()
  return { text: kept, omittedChars: omittedChars + text.length - kept.length }
}

const leftOut = ({ omittedChars }: Excerpt): string | false =>
  omittedChars > 0 && `*${formatCount(omittedChars, 'more character')} left out*`

function code(excerpt: Excerpt, language = 'text'): string {
  const text = printable(excerpt.text).trimEnd()
  return blocks(text !== '' && fenced([text], language), leftOut(excerpt))
}

function folded(summary: string, body: string): string {
  const line = shorten(summary.replace(/\s+/g, ' ').trim(), SUMMARY_CHARS)
  const html = line.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  return blocks(`<details><summary>${html}</summary>`, body, '</details>')
}

/** Plain sentences are quoted, so that they wrap. Anything else keeps every sign in a code block. */
function asTyped(body: Excerpt): string {
  const text = body.text.trimEnd()
  if (text === '' || MARKUP.test(text) || body.omittedChars > 0) return code(body)
  return text
    .split(/\r\n?|\n/)
    .map((line) => `> ${line}`)
    .join('  \n')
}

function contained(body: Excerpt): string {
  const safe = containedMarkdown(body.text)
  return safe === null ? code(body, 'markdown') : blocks(safe, leftOut(body))
}
