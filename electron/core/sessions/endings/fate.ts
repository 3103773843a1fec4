import type { ExitReason, Run } from '../../archive/record-kinds'
import type { ExitReport, Habits, Registration } from '../../transcripts/format'
import type { Turn } from '../../transcripts/turn'

/** What the SessionEnd hook was told. */
type HookProof = 'quit' | 'cleared' | 'hung-up' | 'hook'

/** What became of the process that last held a session. */
export type ProcessFate =
  | ({ kind: 'running' } & Pick<Registration, 'pid' | 'status' | 'waitingFor'>)
  | {
      kind: 'killed'
      proof: 'stale-entry' | 'stale-lock' | 'no-exit-mark' | 'report'
      wasBusy: boolean
      waitingFor: string | null
    }
  /** Gone, with no sign of force. */
  | { kind: 'closed'; proof: 'exit-mark' | 'seen' | 'report' | 'no-entry' | HookProof }
  | { kind: 'unchecked'; isElsewhere: boolean }

export interface Traces {
  turn: Turn
  /** The session's processes, the latest first. */
  runs: Run[]
  /** It has a registry entry from a container or another machine. */
  isElsewhere: boolean
  habits: Habits
  report: ExitReport | null
  exit: ExitReason | null
}

export function fateOf({ turn, runs, isElsewhere, habits, report, exit }: Traces): ProcessFate {
  // A process removes its entry a moment before it is gone.
  const running = runs.find((run) => run.state === 'running' && (run.isListed || !turn.hasExited))
  if (running) {
    const { pid, status, waitingFor, holdsLock, startedAtMs } = running
    // A turn that was open before this process took the lock is an earlier process's.
    const isResumed = holdsLock && (startedAtMs ?? 0) > (turn.atMs ?? Infinity)
    return { kind: 'running', pid, status: isResumed ? 'idle' : status, waitingFor }
  }

  // Evidence from before the last prompt is about an earlier process: the session was resumed.
  const isCurrent = (atMs: number | null): boolean => (atMs ?? Infinity) >= (turn.promptAtMs ?? 0)
  const isToldByHook =
    exit && isCurrent(exit.atMs) && !runs.some(({ startedAtMs }) => (startedAtMs ?? 0) > exit.atMs)
  if (isToldByHook)
    return { kind: 'closed', proof: habits.hasOneExitReason ? 'hook' : proofOf(exit, turn) }
  if (turn.hasExited) return { kind: 'closed', proof: 'exit-mark' }

  const last = runs.find((run) => isCurrent(run.endedAtMs))
  if (last?.state === 'killed') {
    const wasBusy = last.status === 'busy' || last.status === 'waiting'
    const proof = last.holdsLock ? 'stale-lock' : 'stale-entry'
    return { kind: 'killed', proof, wasBusy, waitingFor: last.waitingFor }
  }
  const unexplained = { kind: 'killed', wasBusy: false, waitingFor: null } as const
  if (report && isCurrent(report.atMs)) {
    return report.hasCrashed
      ? { ...unexplained, proof: 'report' }
      : { kind: 'closed', proof: 'report' }
  }
  if (isElsewhere) return { kind: 'unchecked', isElsewhere }
  if (last) {
    return habits.marksExit
      ? { ...unexplained, proof: 'no-exit-mark' }
      : { kind: 'closed', proof: 'seen' }
  }
  return habits.registers
    ? { kind: 'closed', proof: 'no-entry' }
    : { kind: 'unchecked', isElsewhere }
}

export const awaitsApproval = (fate: ProcessFate): boolean =>
  'waitingFor' in fate && /permission/i.test(fate.waitingFor ?? '')

function proofOf({ reason }: ExitReason, { isScripted }: Turn): HookProof {
  if (reason === 'prompt_input_exit') return 'quit'
  if (reason === 'clear') return 'cleared'
  // A scripted run gives this reason for its ordinary end too.
  return reason === 'other' && !isScripted ? 'hung-up' : 'hook'
}
