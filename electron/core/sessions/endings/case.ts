import { exitReasons, type Run } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import { type KnownSession, subagentFiles, subagentsEndedMs } from '../../db/sessions'
import { formatOf } from '../../transcripts'
import type { Facts } from '../../transcripts/facts'
import { fateOf, type ProcessFate } from './fate'
import { judge, type Judgement } from './judge'
import type { Observation } from './observe'
import { readExitReport } from './registries'

/** A session with all that bears on how it ended. */
export interface Case {
  row: KnownSession
  facts: Facts
  /** Read when asked for, since a session can have hundreds. */
  subagents: () => Facts[]
  runs: Run[]
  fate: ProcessFate
  /** The latest record of the session or any of its subagents. */
  activeAtMs: number
  judgement: Judgement
}

const NO_HABITS = { registers: false, marksExit: false }

export function caseOf(context: Context, observation: Observation, row: KnownSession): Case {
  const facts = factsOf(row)
  const { turn } = facts
  const subagents = (): Facts[] => subagentFiles(context.mirror, row).map(factsOf)
  const activeAtMs = Math.max(row.endedMs, subagentsEndedMs(context.mirror, row) ?? 0)
  const runs = observation.runsOf(row.sessionId)
  const { registry, writerLocks } = formatOf(row.agent)
  const habits = (registry ?? writerLocks)?.habitsOf(facts) ?? NO_HABITS
  const fate = fateOf({
    turn,
    runs,
    isElsewhere: observation.isElsewhere(row.sessionId),
    habits: { ...habits, registers: habits.registers && observation.listing.roots.has(row.root) },
    report: turn.hasExited ? null : readExitReport(row),
    exit: exitReasons.get(context.archive, row.sessionId),
  })
  const remains = fate.kind === 'running' ? null : remainsOf(row)
  const judgement: Judgement = remains
    ? { ending: 'unknown', label: 'Unknown', detail: `Only ${remains} survive.`, live: null }
    : judge({ turn, subagents, fate, activeAtMs, nowMs: context.clock() })
  return { row, facts, subagents, runs, fate, activeAtMs, judgement }
}

/** What is left of a session that has no transcript of its own. */
export function remainsOf({ source, role }: KnownSession): string | null {
  if (source === 'fragments') return 'its prompts'
  return role === 'subagent' ? 'its subagents’ transcripts' : null
}
