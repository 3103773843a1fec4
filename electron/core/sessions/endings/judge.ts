import { formatMoment } from '../../../../shared/format/time'
import type { Ending, LiveState } from '../../../../shared/models/session'
import type { Facts } from '../../transcripts/facts'
import type { Turn } from '../../transcripts/turn'
import type { ProcessFate } from './fate'
import { describeFate, describeWork } from './wording'

export interface Judgement {
  ending: Ending
  /** A few words for a row or a menu. Secrets are not yet hidden here or in the detail. */
  label: string
  detail: string
  live: LiveState | null
}

export interface Evidence {
  turn: Turn
  subagents: () => Facts[]
  fate: ProcessFate
  /** The latest record of the session or any of its subagents. */
  activeAtMs: number
  nowMs: number
}

/** How long an unfinished turn may be silent before a process that cannot be checked is given up. */
export const QUIET_MS = 30 * 60_000

const ERRORS = {
  'api-error': ['API error', 'Its last request failed'],
  'usage-limit': ['Usage limit', 'It hit the usage limit'],
  'context-full': ['Context full', 'Its context was full'],
} as const

const quoted = (text: string): string => `“${text.replace(/\.$/, '')}”`

export function judge(evidence: Evidence): Judgement {
  const { turn, fate } = evidence
  if (fate.kind === 'running') return judgeLive(evidence, fate)
  const ended = (ending: Ending, label: string, sentence: string): Judgement => ({
    ending,
    label,
    detail: `${sentence} ${describeFate(fate)}`.trim(),
    live: null,
  })

  if (turn.continuedIn !== null) {
    const detail = `It went on as session ${turn.continuedIn}.`
    return { ending: 'finished', label: 'Continued elsewhere', detail, live: null }
  }
  if (turn.error) {
    const [label, sentence] = ERRORS[turn.error.cause]
    const reset = comingReset(evidence)
    return ended(
      turn.error.cause,
      reset ? `${label}, resets ${reset.time}` : label,
      `${sentence}: ${quoted(turn.error.text)}.`,
    )
  }
  if (turn.phase === 'none') return ended('unknown', 'Unknown', 'The transcript holds no turn.')

  const isKilled = fate.kind === 'killed'
  const isOpen = turn.phase === 'open' || (turn.phase === 'replied' && isKilled && fate.wasBusy)
  if (isOpen || hasWorkingSubagent(evidence)) {
    const work = describeWork(turn, isOpen, isKilled ? fate.waitingFor : null)
    if (fate.kind !== 'unchecked') {
      const verb = isKilled ? 'Killed' : 'Cut off'
      return ended('cut-off', `${verb} ${work.short}`, `It was ${verb.toLowerCase()} ${work.long}.`)
    }
    if (evidence.nowMs - evidence.activeAtMs < QUIET_MS) {
      return ended(
        'unknown',
        'May be running',
        `It last wrote ${work.long}, and may still be running.`,
      )
    }
    return ended(
      'cut-off',
      `Cut off ${work.short} (uncertain)`,
      `It went quiet ${work.long} (uncertain).`,
    )
  }

  if (turn.isMarked && turn.phase === 'finished' && !turn.hasBegun) {
    return ended(
      'unknown',
      'No reply',
      'Its last turn ended without a reply, and no cause was recorded.',
    )
  }
  const isStopped = turn.phase === 'stopped'
  const sentence = isStopped ? 'You interrupted its last turn.' : 'Its last turn completed.'
  if (isKilled) return ended('killed-idle', 'Killed while idle', sentence)
  return isStopped ? ended('stopped', 'Stopped', sentence) : ended('finished', 'Finished', sentence)
}

/** When the limit that it ran into resets. Null once it has. */
function comingReset({ turn, nowMs }: Evidence): { atMs: number; time: string } | null {
  const atMs = turn.error?.resetsAtMs ?? 0
  return atMs > nowMs ? { atMs, time: formatMoment(atMs, nowMs).replace(/^today /, '') } : null
}

/** The session's own turn looks finished while a subagent works on in the background. */
function hasWorkingSubagent({ turn, activeAtMs, ...evidence }: Evidence): boolean {
  if (turn.phase !== 'finished' && turn.phase !== 'replied') return false
  if (turn.pendingSubagents === 0 && activeAtMs <= (turn.atMs ?? Infinity)) return false
  const subagents = evidence.subagents()
  const unfinished = subagents.filter((subagent) => subagent.turn.phase === 'open')
  if (turn.pendingSubagents > 0) return unfinished.length > 0 || subagents.length === 0
  // One that called no tool is the agent's own side request, such as for a suggested prompt.
  return unfinished.some(
    (subagent) => subagent.toolCallCount > 0 && (subagent.turn.atMs ?? 0) > (turn.atMs ?? Infinity),
  )
}

function judgeLive(evidence: Evidence, fate: Extract<ProcessFate, { kind: 'running' }>): Judgement {
  const { turn } = evidence
  const live = (state: LiveState['state'], label: string, doing: string): Judgement => ({
    ending: 'live',
    label,
    detail: `It is ${doing}. ${describeFate(fate)}`,
    live: { state, until: null },
  })

  const reset = comingReset(evidence)
  if (reset) {
    const { time, atMs } = reset
    return {
      ...live('paused', `Paused until ${time}`, `paused until its usage limit resets (${time})`),
      live: { state: 'paused', until: new Date(atMs).toISOString() },
    }
  }
  const isAsking = turn.openCalls.some(({ type }) => type === 'ask' || type === 'plan')
  const seemsBusy = (turn.phase === 'open' && !isAsking) || hasWorkingSubagent(evidence)
  if (fate.status === null ? seemsBusy : fate.status === 'busy') {
    return live('working', 'Working', 'working')
  }
  if (turn.error) {
    const label = `Waiting: ${ERRORS[turn.error.cause][0]}`
    return live('waiting', label, `waiting for you after an error: ${quoted(turn.error.text)}`)
  }
  const cause = fate.waitingFor === null ? '' : ` (${fate.waitingFor})`
  return live('waiting', 'Waiting for you', `waiting for you${cause}`)
}
