import path from 'node:path'
import { UNKNOWN_PID } from '../../system/file-locks'
import type { OpenCall, Turn } from '../../transcripts/turn'
import type { ProcessFate } from './fate'

/** Each follows "cut off" or "killed". */
export interface WorkWords {
  short: string
  long: string
}

const both = (words: string): WorkWords => ({ short: words, long: words })

export function describeWork(turn: Turn, isOwnTurn: boolean, waitingFor: string | null): WorkWords {
  if (!isOwnTurn) return { short: 'during a subagent', long: 'while a subagent was still working' }
  if (waitingFor !== null) {
    return { short: 'while waiting for you', long: `while waiting for you (${waitingFor})` }
  }
  const call = turn.openCalls.findLast(({ type }) => type === 'command') ?? turn.openCalls.at(-1)
  if (call) return describeCall(call)
  return turn.hasBegun
    ? { short: 'mid-turn', long: 'in the middle of a turn' }
    : { short: 'before replying', long: 'before it answered your last prompt' }
}

function describeCall({ type, tool, summary }: OpenCall): WorkWords {
  switch (type) {
    case 'command':
      return { short: `during ${summary}`, long: `while \`${summary}\` was running` }
    case 'wait':
      return { short: 'during a command', long: 'while it waited for a command' }
    case 'edit': {
      const name = path.win32.basename(summary)
      return { short: `editing ${name}`, long: `during an edit of \`${name}\`` }
    }
    case 'delegate':
      return { short: 'during a subagent', long: `while the subagent “${summary}” was working` }
    case 'plan':
      return { short: 'awaiting approval', long: 'while its plan waited for your approval' }
    case 'ask':
      return both('while waiting for your answer')
    default:
      return both(`during a ${tool} call`)
  }
}

export function describeFate(fate: ProcessFate): string {
  switch (fate.kind) {
    case 'running':
      return `Its process ${fate.pid === UNKNOWN_PID ? '' : `(${fate.pid}) `}is running.`
    case 'killed':
      return {
        'stale-entry': 'Its process is gone, though Claude Code still lists it as running.',
        'stale-lock': 'Its process is gone, and left its lock file behind.',
        'no-exit-mark': 'Its process was seen running, and is gone without the usual exit mark.',
        report: 'A record in ~/.claude/session_registry says that it crashed.',
      }[fate.proof]
    case 'closed':
      return {
        'exit-mark': 'Its process shut down in order, as on quitting or closing the terminal.',
        seen: 'Its process was seen running, and has ended.',
        report: 'A record in ~/.claude/session_registry says that it ended cleanly.',
        quit: 'You quit it.',
        cleared: 'You left it with /clear.',
        'hung-up': 'You did not quit it: its terminal was closed, or a signal ended it.',
        hook: 'It reported its own end.',
        'no-entry': 'Its process is no longer running.',
      }[fate.proof]
    case 'unchecked':
      return fate.isElsewhere
        ? 'Its process ran in a container or on another machine, where Baton cannot check on it.'
        : 'No record of its process exists to check.'
  }
}
