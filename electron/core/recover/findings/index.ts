import type { SessionLog } from '../log/steps'
import { findFailure, findTestCommand, findUnfinished } from './commands'
import { findDeadEnds, findDecisions, findLastWords, findQuestions } from './discussion'
import type { Finding } from './finding'
import { findInstructions } from './instructions'
import { findTasks } from './tasks'
import { findRequests } from './topics'
import { turnsOf } from './turns'

/** All that a session said and ran which its successor may need. Secrets are not hidden yet. */
export function findingsOf(log: SessionLog): Finding[] {
  const { steps } = log
  const turns = turnsOf(steps)
  const requests = findRequests(turns)
  const topicSeq = requests.find(({ kind }) => kind === 'goal')?.anchor.seq ?? -1
  const isOfTopic = ({ anchor }: Finding): boolean => anchor.seq > topicSeq
  return [
    ...requests,
    ...findInstructions(turns),
    ...findTasks(steps),
    ...findLastWords(steps, topicSeq),
    ...findDecisions(turns, steps).filter(isOfTopic),
    ...findDeadEnds(steps).filter(isOfTopic),
    ...findQuestions(turns),
    ...findFailure(log),
    ...findUnfinished(log),
    ...findTestCommand(log),
  ]
}
