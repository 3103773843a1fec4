import type { SessionLog } from '../log/steps'
import { findFailure, findTestCommand, findUnfinished } from './commands'
import { findDeadEnds, findDecisions, findLastWords, findQuestions } from './discussion'
import type { Finding } from './finding'
import { findInstructions } from './instructions'
import { findTasks } from './tasks'
import { findRequests } from './topics'
import { turnsOf } from './turns'

/** All that a session said and ran which its successor may need. Secrets are not hidden yet. */
export function findingsOf(log: SessionLog, awaitsApproval = false): Finding[] {
  const { steps } = log
  const turns = turnsOf(steps)
  const requests = findRequests(turns)
  const topicSeq = requests.find(({ kind }) => kind === 'goal')?.anchor.seq ?? -1
  const isOfTopic = ({ anchor }: Finding): boolean => anchor.seq > topicSeq
  // A short goal has the shape of an unworded rule.
  const repeatsGoal = ({ kind, anchor }: Finding): boolean =>
    (kind === 'likelyRule' || kind === 'remark') && anchor.seq === topicSeq
  return [
    ...requests,
    ...findInstructions(turns).filter((finding) => !repeatsGoal(finding)),
    ...findTasks(steps),
    ...findLastWords(steps, topicSeq),
    ...findDecisions(turns, steps).filter(isOfTopic),
    ...findDeadEnds(steps).filter(isOfTopic),
    ...findQuestions(turns),
    ...findFailure(log),
    ...findUnfinished(log, awaitsApproval),
    ...findTestCommand(log),
  ]
}
