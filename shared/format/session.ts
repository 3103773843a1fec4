import type { LiveState, Session } from '../models/session'

export type LiveWord = LiveState['state'] | 'live'

/** How many of the latest sessions are asked what they are doing. */
export const LIVE_LOOKBACK = 30

const MOST_URGENT_FIRST = ['waiting', 'paused', 'working'] as const

/** One word for a place where something is live. It is `live` if that is none of these sessions. */
export function liveWordOf(sessions: readonly Session[]): LiveWord {
  const isIn = (state: LiveWord): boolean => sessions.some(({ live }) => live?.state === state)
  return MOST_URGENT_FIRST.find(isIn) ?? 'live'
}
