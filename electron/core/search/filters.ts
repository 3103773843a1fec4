import { DAY_MS, HOUR_MS } from '../../../shared/time'
import type { Context } from '../context'
import type { MessageKind } from '../db/messages'
import { sessionsStartingWith } from '../db/sessions'
import { placesNamed } from './project-filter'
import type { Query } from './query'

/** What a match must satisfy. Several values of one filter are alternatives. */
export interface Filters {
  /** Paths of projects or worktrees. */
  projects: string[]
  /** Whole ids. */
  sessions: string[]
  branches: string[]
  files: string[]
  wantsHandoffs: boolean
  wantsSessions: boolean
  /** Null for any. */
  messageKinds: MessageKind[] | null
  fromMs: number
  toMs: number
}

const MESSAGE_KINDS = new Map<string, MessageKind[]>([
  ['prompt', ['prompt']],
  ['reply', ['reply']],
  ['plan', ['plan']],
  ['thinking', ['thinking']],
  ['command', ['call']],
  ['tool', ['call', 'result', 'failure']],
  ['output', ['result', 'failure']],
  ['error', ['failure']],
])
const KINDS = ['session', 'handoff', ...MESSAGE_KINDS.keys()]
export const END_OF_TIME_MS = Date.UTC(2200, 0)

/** A value that cannot be used is left out, and named in `notes`. */
export async function readFilters(context: Context, { filters, notes }: Query): Promise<Filters> {
  const kinds = (filters.kind ?? []).flatMap((typed) => {
    const kind = KINDS.find((known) =>
      known.startsWith(
        typed
          .toLowerCase()
          .replace(/(?<=.)s$/, '')
          .replace(/ie$/, 'y'),
      ),
    )
    if (kind === undefined)
      notes.push(`kind:${typed} was left out. The kinds are ${KINDS.join(', ')}.`)
    return kind ?? []
  })
  const messageKinds = kinds.flatMap((kind) => MESSAGE_KINDS.get(kind) ?? [])

  const times = async (name: 'before' | 'after'): Promise<number[]> => {
    const read = await Promise.all(
      (filters[name] ?? []).map(async (typed) => {
        const ms = await readTime(typed, context.clock())
        if (ms === null)
          notes.push(
            `${name}:${typed} was left out, since it is not a date. Try 2026-03-14, yesterday or 7d.`,
          )
        return ms ?? []
      }),
    )
    return read.flat()
  }

  return {
    projects: (filters.project ?? []).flatMap((typed) => {
      const places = placesNamed(context, typed)
      if (places.length > 0) return places
      notes.push(`No project matches project:${typed}.`)
      return typed
    }),
    sessions: (filters.session ?? []).map((typed) => {
      const [first, second] = sessionsStartingWith(context.mirror, typed)
      if (first && (!second || first.sessionId === typed)) return first.sessionId
      notes.push(
        first
          ? `Several sessions start with ${typed}. Give more of the id.`
          : `No session has an id that starts with ${typed}.`,
      )
      return typed
    }),
    branches: filters.branch ?? [],
    files: (filters.file ?? []).map((file) => file.replaceAll('\\', '/').replace(/^\.\//, '')),
    wantsHandoffs: !filters.session && (kinds.length === 0 || kinds.includes('handoff')),
    wantsSessions: kinds.length === 0 || kinds.some((kind) => kind !== 'handoff'),
    messageKinds: messageKinds.length === 0 || kinds.includes('session') ? null : messageKinds,
    fromMs: Math.max(0, ...(await times('after'))),
    toMs: Math.min(END_OF_TIME_MS, ...(await times('before'))),
  }
}

const UNIT_MS: Record<string, number> = { h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS }

/** A day stands for its start, in local time. */
async function readTime(typed: string, nowMs: number): Promise<number | null> {
  const [, count, unit = ''] = /^(\d{1,4})([hdw])$/i.exec(typed) ?? []
  if (count !== undefined) return nowMs - Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 0)
  const [, year, month = '1', day = '1'] =
    /^(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?$/.exec(typed) ?? []
  if (year !== undefined) {
    const date = new Date(Number(year), Number(month) - 1, Number(day))
    return date.getMonth() === Number(month) - 1 ? date.getTime() : null
  }
  // Whether 03/04 is in March or April cannot be known.
  if (/^\d\d?[./]\d/.test(typed)) return null

  const { parse } = await import('chrono-node/en')
  const [found] = parse(
    /^\d{4}-/.test(typed) ? typed : typed.replace(/[-_]/g, ' '),
    new Date(nowMs),
  )
  if (!found) return null
  const date = found.start.date()
  return found.start.isCertain('hour') ? date.getTime() : date.setHours(0, 0, 0, 0)
}
