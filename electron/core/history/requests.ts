import type { Request } from '../../../shared/models/history'
import { isoOrNull } from '../../../shared/time'
import { isBefore } from '../recover/as-of'
import { shortRequest } from '../recover/findings/task'
import type { Turn } from '../recover/findings/turns'
import type { Place, SessionLog } from '../recover/log/steps'

export const MAX_REQUEST_CHARS = 240

export const isTakenBack = ({ rewound = [] }: SessionLog, place: Place): boolean =>
  rewound.some(({ from, until }) => !isBefore(place, from) && isBefore(place, until))

/** The turn in which something happened, also in a subagent. -1 before the first, and in one taken back. */
export const turnIndexAt = (log: SessionLog, turns: readonly Turn[], place: Place): number =>
  isTakenBack(log, place) ? -1 : turns.findLastIndex(({ opening }) => !isBefore(place, opening))

/** Secrets are hidden before the text is shortened, since half of one would not be recognised. */
export function toRequest(
  { opening }: Turn,
  index: number,
  hide: (text: string) => string,
): Request {
  return {
    number: index + 1,
    anchor: opening.anchor,
    at: isoOrNull(opening.atMs),
    text: shortRequest(opening.kind, hide(opening.text), MAX_REQUEST_CHARS),
  }
}
