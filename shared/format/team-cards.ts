// The sent card and the receiver card as text, 72 columns wide.
import stringWidth from 'string-width'
import type { RepoState, TeamCard } from '../models/team'
import type { Sent } from '../models/team-sending'
import { withoutUnprintables } from './printable'
import { formatCardDate, shortEntryPoint, titleCase } from './team'

const TEXT_COLUMNS = 68
const TOPIC_COLUMNS = 58
const WRAP_COLUMNS = 64
const RULE = '─'.repeat(TEXT_COLUMNS + 2)

export function sentCard({ card, status, notes }: Sent): string[] {
  const to = card.recipients.map(titleCase).join(', ')
  return box([
    [header('⇌ HANDOFF SENT', `${card.author} · ${formatCardDate(card.date)}`)],
    body(card, to === '' ? [] : [`To:    ${to}`]),
    titled('REPOS', card.repos.map(repoLine)),
    artifactLines(card),
    [`✓ ${status}`, ...notes].flatMap(hanging),
  ])
}

export function receiverCard(card: TeamCard): string[] {
  const threads = card.openThreads.map((thread) => `○ ${thread}`)
  return box([
    [header(`⇌ HANDOFF FROM ${card.author.toUpperCase()}`, formatCardDate(card.date))],
    body(card, []),
    titled('REPOS', card.repos.map(repoLine)),
    titled('OPEN THREADS', threads),
    titled(
      'NEXT STEPS',
      card.nextSteps.map((step, at) => `${at + 1}. ${step}`),
    ),
    artifactLines(card),
    card.entryPoints.map((entry) => `→ ${shortEntryPoint(entry)}`),
  ])
}

/** A card as it is copied. */
export const fenced = (lines: readonly string[]): string => ['```', ...lines, '```'].join('\n')

function repoLine({ repo, branch, pr, base }: RepoState): string {
  return `◈ ${repo}: ${branch} → ${pr === null ? '' : `PR #${pr} to `}${base}`
}

const artifactLines = ({ artifacts }: TeamCard): string[] =>
  artifacts.map(({ type, title }) => `◉ ${type}: ${title}`)

const titled = (title: string, lines: string[]): string[] =>
  lines.length === 0 ? [] : [title, ...lines.flatMap(hanging)]

function body({ topic, briefing }: TeamCard, address: string[]): string[] {
  const paragraphs = briefing.split('\n').flatMap(wrap)
  const text = briefing === '' ? [] : [...paragraphs, '']
  return ['', `Topic: ${cut(topic, TOPIC_COLUMNS)}`, ...address, '', ...text]
}

function header(left: string, right: string): string {
  const room = TEXT_COLUMNS - 2
  const end = cut(right, room / 2)
  const start = cut(left, room - stringWidth(end) - 2)
  return start + ' '.repeat(room - stringWidth(start + end)) + end
}

function box(blocks: string[][]): string[] {
  const filled = blocks.filter((lines) => lines.length > 0)
  const inside = filled.flatMap((lines, at) => [
    ...(at === 0 ? [] : [`├${RULE}┤`]),
    ...lines.map((line) => {
      const text = cut(line, TEXT_COLUMNS)
      return `│  ${text}${' '.repeat(TEXT_COLUMNS - stringWidth(text))}│`
    }),
  ])
  return [`┌${RULE}┐`, ...inside, `└${RULE}┘`]
}

/** Controls and the marks that reorder text would break the box, or act on a terminal. */
const printable = (text: string): string => withoutUnprintables(text.replace(/\s/g, ' '))

const segmenter = new Intl.Segmenter()

/** The longest start of the text that fits. */
function fitting(text: string, columns: number): string {
  let kept = ''
  for (const { segment } of segmenter.segment(text.slice(0, columns * 16))) {
    if (stringWidth(kept + segment) > columns) break
    kept += segment
  }
  return kept
}

function cut(written: string, columns: number): string {
  const text = printable(written)
  return stringWidth(text) <= columns ? text : `${fitting(text, columns - 1).trimEnd()}…`
}

function wrap(written: string): string[] {
  const lines: string[] = []
  let rest = printable(written).trim()
  do {
    const most = fitting(rest, WRAP_COLUMNS)
    const space = most === rest ? -1 : rest.lastIndexOf(' ', most.length)
    const length = space > 0 ? space : most.length
    lines.push(rest.slice(0, length))
    rest = rest.slice(length).trimStart()
  } while (rest !== '')
  return lines
}

const hanging = (text: string): string[] =>
  wrap(text).map((line, at) => (at === 0 ? line : `  ${line}`))
