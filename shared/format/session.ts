import type { Thread } from '../models/project'
import type { LiveState } from '../models/session'
import { MINUTE_MS } from '../time'

export type LiveWord = LiveState['state']

/** A session that has waited on the user this long has probably been forgotten. */
export const LONG_WAIT_MS = 5 * MINUTE_MS

const MOST_URGENT_FIRST = ['waiting', 'paused', 'working'] as const

/** One word for a place where several sessions may be live. */
export const mostUrgent = (states: readonly (LiveWord | null)[]): LiveWord | null =>
  MOST_URGENT_FIRST.find((state) => states.includes(state)) ?? null

export const hasWaitedLong = ({ waitingSince }: Thread, nowMs: number): boolean =>
  waitingSince !== null && nowMs - Date.parse(waitingSince) >= LONG_WAIT_MS
