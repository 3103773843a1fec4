import type { SessionLog } from '../log/steps'
import { findAgentWords } from './agent-words'
import { findFailure, findTestCommand, findUnfinished } from './commands'
import { type Finding, ofKind } from './finding'
import { findHistory } from './history'
import { findRules } from './rules'
import { findTask } from './task'
import { findTasks } from './tasks'
import { splitTurns } from './turns'

/** What the transcript does not say. */
export interface Circumstances {
  awaitsApproval: boolean
  committedCalls: ReadonlySet<string>
  pathExists: (path: string) => boolean
}

/** All that a session said and ran which its successor may need. Secrets are not hidden yet. */
export function collectFindings(
  log: SessionLog,
  { awaitsApproval, committedCalls, pathExists }: Circumstances,
): Finding[] {
  const turns = splitTurns(log.steps, committedCalls)
  const tasks = findTasks(turns)
  const rules = findRules(turns)
  const task = findTask(turns, rules, ofKind(tasks, 'openTask', 'startedTask').length > 0)
  return [
    ...task.findings,
    ...rules,
    ...findHistory(turns, task.findings),
    ...tasks,
    ...findAgentWords(turns, log.steps, task.firstTurn),
    ...findFailure(log, turns, task.firstTurn),
    ...findUnfinished(log, awaitsApproval),
    ...findTestCommand(log, pathExists),
  ]
}
