import type { Checkout, InboxEntry, Reply, SentEntry, TriageStatus } from '../models/team-inbox'
import type { Sent } from '../models/team-sending'
import { formatCount } from './amount'

export const STATUS_SIGNS: Record<TriageStatus, string> = { pending: '●', read: '◐', done: '○' }

const NOTE_CHARACTERS = 60
const ENTRY_POINT_SEGMENTS = 3
const BATCH_SIZE = 4

export const titleCase = (name: string): string =>
  name.replace(/(?<=^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase())

/** Cuts between characters, never inside one. */
export const firstCharacters = (text: string, count: number): string =>
  Array.from(text.slice(0, count * 2))
    .slice(0, count)
    .join('')

/** `Apr 24` for `2026-04-24`. */
export function formatCardDate(date: string): string {
  const day = new Date(`${date}T00:00:00Z`)
  if (Number.isNaN(day.getTime())) return date
  return day.toLocaleDateString('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' })
}

/** Each path keeps its last three segments. Links stay whole. */
export function shortEntryPoint(entry: string): string {
  return entry.replace(/[^\s`]+/g, (word) => {
    const segments = word.split('/')
    const isLong = segments.length > ENTRY_POINT_SEGMENTS && !word.includes('://')
    return isLong ? `…/${segments.slice(-ENTRY_POINT_SEGMENTS).join('/')}` : word
  })
}

export function describeTriage({ status, topic, author, note }: InboxEntry): string {
  const what = `${topic} from ${author}`
  if (status === 'pending') return `● Reopened: ${what}`
  if (status === 'read') return `◐ Kept open: ${what}`
  return `✓ Resolved: ${what}${note ? ` — ${firstCharacters(note, NOTE_CHARACTERS)}` : ''}`
}

export const REPLY_WORDS: Record<TriageStatus, string> = {
  pending: 'Reopened',
  read: 'Still open',
  done: 'Done',
}

/** `Bo Lindqvist: Done — Shipped`. */
export const describeReply = ({ from, status, note }: Reply): string =>
  `${from}: ${REPLY_WORDS[status]}${note ? ` — ${note}` : ''}`

export const describeReplies = ({ replies }: Pick<SentEntry, 'replies'>): string =>
  replies.map(describeReply).join('; ') || 'No reply yet'

export function describeDismissal({ state, result }: Sent): string {
  if (state !== 'dismissed') return 'Dismissed. The team has it already.'
  const out = [
    result.graphStatus === 'ok' && 'its entry in the graph',
    ['sent', 'unknown'].includes(result.notifyStatus) && 'its notice',
    result.artifactUrl !== null && 'its page',
  ].filter(Boolean)
  return `Dismissed. It will not be pushed${out.length > 0 ? `, but ${out.join(' and ')} went out` : ''}.`
}

export function describeCheckout({ state, repo, message, missing }: Checkout): string {
  const signs = { planned: '→', 'on-branch': '✓', 'on-base': '◐', untouched: '✕' }
  return `${missing && state === 'on-branch' ? '◐' : signs[state]} ${repo}: ${message}`
}

export interface Batch {
  offered: InboxEntry[]
  remaining: number
}

/** Four to settle at once: pending first, then those read longest ago. Null for fewer than four. */
export function batchOf(entries: readonly InboxEntry[]): Batch | null {
  const pending = entries.filter(({ status }) => status === 'pending')
  const read = entries.filter(({ status }) => status === 'read')
  const open = [...pending, ...read.sort((a, b) => a.date.localeCompare(b.date))]
  if (open.length < BATCH_SIZE) return null
  return { offered: open.slice(0, BATCH_SIZE), remaining: open.length - BATCH_SIZE }
}

/** The selected become done, and the other pending ones read. */
export function settleBatch(
  { offered }: Batch,
  isSelected: (entry: InboxEntry) => boolean,
): { changes: InboxEntry[]; summary: string } {
  const done = offered.filter(isSelected)
  const kept = offered.filter((entry) => !isSelected(entry))
  return {
    changes: [
      ...done.map((entry) => ({ ...entry, status: 'done' as const })),
      ...kept
        .filter(({ status }) => status === 'pending')
        .map((entry) => ({ ...entry, status: 'read' as const })),
    ],
    summary: `✓ Resolved ${formatCount(done.length, 'handoff')} · ◐ ${kept.length} kept open`,
  }
}
