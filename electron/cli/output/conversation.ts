import { formatCount } from '../../../shared/format/amount'
import { relativeTo } from '../../../shared/format/path'
import { formatClock, formatDuration, formatMoment } from '../../../shared/format/time'
import type { ConversationItem, Excerpt, ToolItem } from '../../../shared/models/conversation'
import type { Session } from '../../../shared/models/session'
import { colours } from './colours'
import { endingColour, factLine } from './labels'
import { harmless, oneLine } from './streams'

const SOURCE_NOTES: Record<Session['source'], string | null> = {
  transcript: null,
  archive: 'deleted by its agent, kept in the archive',
  fragments: 'fragments from the prompt history',
  mirror: 'deleted, with no copy in the archive',
}

export function sessionHeading(session: Session, folder: string | null, now: number): string[] {
  const facts = factLine(
    session.id,
    folder,
    session.branch,
    session.startedAt && formatMoment(session.startedAt, now),
    formatDuration(session.activeMs),
    SOURCE_NOTES[session.source],
  )
  return [
    colours.bold(oneLine(session.title ?? 'Untitled session')),
    colours.dim(oneLine(facts)),
    endingColour(session.ending)(oneLine(session.endingDetail)),
  ]
}

export interface ItemStyle {
  /** Without it, a tool call is one line, and thinking and summaries are left out. */
  isFull: boolean
  asker: string
  /** Paths are shown from this folder. */
  cwd: string | null
}

export function itemLines(item: ConversationItem, { isFull, asker, cwd }: ItemStyle): string[] {
  const time = item.at ? ` ${colours.dim(formatClock(item.at))}` : ''
  const speaker = (name: string): string =>
    colours.bold(item.isInlineSubagent ? `${name} (subagent)` : name) + time
  switch (item.kind) {
    case 'prompt': {
      const images = item.imageCount > 0 ? [`  [${formatCount(item.imageCount, 'image')}]`] : []
      return ['', colours.cyan(speaker(asker)), ...indented(item.body, '  '), ...images]
    }
    case 'reply':
      return ['', speaker('Agent'), ...indented(item.body, '  ')]
    case 'thinking':
      return isFull ? ['', speaker('Thinking'), ...indented(item.body, '  ').map(colours.dim)] : []
    case 'tool':
      return [toolLine(item, cwd), ...(isFull ? toolDetails(item) : [])]
    case 'compaction':
      return ['', colours.yellow(oneLine(`── ${factLine('Compacted', item.trigger)} ──`))]
    case 'notice':
      if (item.topic === 'summary' && !isFull) return []
      return [
        '',
        ...indented(item.body, '  ').map(item.topic === 'error' ? colours.red : colours.dim),
      ]
  }
}

function toolLine({ tool, summary, isError, output }: ToolItem, cwd: string | null): string {
  const mark = isError ? colours.red('✕') : colours.dim('▸')
  const state = isError ? ' (failed)' : output === null ? ' (no result)' : ''
  return `  ${mark} ${oneLine(tool)} ${colours.dim(oneLine(relativeTo(summary, cwd)))}${state}`.trimEnd()
}

function toolDetails({ input, edits, output, summary }: ToolItem): string[] {
  return [
    ...(input && input.text !== summary ? indented(input, '    ') : []),
    ...edits.flatMap(({ before, after }) => [
      ...(before ? indented(before, '    - ').map(colours.red) : []),
      ...indented(after, '    + ').map(colours.green),
    ]),
    ...(output ? indented(output, '    │ ').map(colours.dim) : []),
  ]
}

function indented({ text, omittedChars }: Excerpt, prefix: string): string[] {
  const rest = omittedChars > 0 ? `\n[${formatCount(omittedChars, 'more character')}]` : ''
  return (harmless(text).trimEnd() + rest).split('\n').map((line) => (prefix + line).trimEnd())
}
