import { BatonError } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import type { Session } from '../../../shared/models/session'
import { isoOrNull } from '../../../shared/time'
import { isAnswered, splitTurns } from './findings/turns'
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
  const [own, standing] = [turns[request - 1]?.opening, turns[request]?.opening]
  if (!own || !standing) return log
  // A request that was taken back is later work too.
  const [next = standing] = (log.rewound ?? [])
    .map(({ from }) => from)
    .filter((from) => isBefore(own, from) && isBefore(from, standing))
    .sort((a, b) => a.anchor.seq - b.anchor.seq)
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
    branches: earlier(log.branches ?? []),
    cut: { request, requestCount: turns.length },
  }
}

/** How a session ended and on which branch are facts of its last request, and not of an earlier one. */
export function sessionAsOf(session: Session, { cut, steps, branches }: SessionLog): Session {
  if (!cut) return session
  return {
    ...session,
    ending: isAnswered(steps) ? 'finished' : 'unknown',
    endingDetail: `As it stood after request ${cut.request} of ${cut.requestCount}.`,
    endedAt: isoOrNull(steps.at(-1)?.atMs ?? null),
    awaitsApproval: false,
    branch: branches?.at(-1)?.branch ?? null,
  }
}
