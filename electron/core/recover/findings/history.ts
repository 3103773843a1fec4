import { stepsOfKind } from '../log/steps'
import { excerpt, type Finding, ofKind } from './finding'
import { shortMessage } from './quoting'
import { PROHIBITION } from './rule-wording'
import { quoteTurn } from './task'
import { isShortSession, saysSomething, standsAlone, type Turn } from './turns'

const MOST_OPEN = 6
const MOST_CLOSED = 3
const MOST_NOTED = 4
/** Such as "ok" or "commit", which says nothing without the reply before it. */
const BARE_WORD_CHARS = 8
const ACKNOWLEDGEMENT_CHARS = 60

/** What else the user said, oldest first: all of a short session, and the latest of a long one. */
export function findHistory(turns: readonly Turn[], task: readonly Finding[]): Finding[] {
  const isShort = isShortSession(turns)
  const closedUpTo = turns.slice(0, -1).findLastIndex(({ endsCommitted }) => endsCommitted)
  const said = turns.flatMap((turn, at) => {
    const kind = at <= closedUpTo ? 'closed' : 'earlier'
    const maxChars = isShort ? turn.typed.join(' ').length + 160 : kind === 'closed' ? 140 : 260
    const midTurn = stepsOfKind(turn.work, 'prompt').map((step) =>
      excerpt(isShort || /[?？]$/.test(step.text) ? kind : 'noted', step, (text) =>
        shortMessage(text, isShort ? 1200 : maxChars),
      ),
    )
    if (!isShort && wasOnlyAcknowledged(turn)) return [quoteTurn('noted', turn, 260), ...midTurn]
    const isWorthQuoting = isShort
      ? turn.size > BARE_WORD_CHARS
      : kind === 'closed'
        ? standsAlone(turn)
        : saysSomething(turn)
    return [...(isWorthQuoting ? [quoteTurn(kind, turn, maxChars)] : []), ...midTurn]
  })
  // A message that was sent again counts where it was last said.
  const byText = new Map(said.map((one) => [one.text.slice(0, 80), one]))
  const rest = [...byText.values()]
    .filter((one) => !task.some(({ anchor, text }) => anchor === one.anchor || text === one.text))
    .sort((a, b) => a.anchor.seq - b.anchor.seq)
  if (isShort) return rest
  const latest = (kind: Finding['kind'], most: number): Finding[] =>
    rest.filter((one) => one.kind === kind).slice(-most)
  return [
    ...latest('closed', MOST_CLOSED),
    ...latest('noted', MOST_NOTED),
    // The first since the last commit often says what all the others are about.
    ...new Set([...ofKind(rest, 'earlier').slice(0, 1), ...latest('earlier', MOST_OPEN)]),
  ]
}

/** In any language, this is the shape of a rule. It is only a shape, so it is quoted as history. */
function wasOnlyAcknowledged({ work: [first, ...rest], size, typed }: Turn): boolean {
  const isBrief =
    first?.kind === 'reply' && rest.length === 0 && first.text.length <= ACKNOWLEDGEMENT_CHARS
  // A prohibition that Baton can read is either among the rules, or no longer stands.
  return (
    isBrief &&
    !PROHIBITION.test(typed.join(' ')) &&
    size >= 12 &&
    !/[?？]/.test(typed.join() + first.text)
  )
}
