import { BatonError } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import { splitTurns } from './findings/turns'
import type { Place, SessionLog } from './log/steps'

/** Whether something happened before a step of the session's own conversation. */
export const isBefore = (place: Place, own: Place): boolean =>
  place.anchor.subagent === own.anchor.subagent
    ? place.anchor.seq < own.anchor.seq
    : (place.atMs ?? 0) < (own.atMs ?? 0)

/** The log as it was when the work on a request ended. Requests count from 1, as in the outline. */
export function logAsOf(log: SessionLog, request: number): SessionLog {
  const turns = splitTurns(log.steps)
  if (request > turns.length) {
    const message = `There is no request ${request}: the session has ${formatCount(turns.length, 'request')}.`
    throw new BatonError('not-found', message)
  }
  const next = turns[request]?.opening
  if (!next) return log
  const earlier = <One extends Place>(places: One[]): One[] =>
    places.filter((place) => isBefore(place, next))
  return {
    ...log,
    steps: earlier(log.steps),
    subagents: log.subagents
      .map(({ id, steps }) => ({ id, steps: earlier(steps) }))
      .filter(({ steps }) => steps.length > 0),
    edits: earlier(log.edits),
    pullRequests: earlier(log.pullRequests ?? []),
    cut: { request, requestCount: turns.length },
  }
}
