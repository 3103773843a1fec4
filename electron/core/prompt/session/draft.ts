import type { Draft } from '../../../../shared/models/recovery'
import { isOutside } from '../../recover/edits/paths'
import type { Examination } from '../../recover/examine'
import type { FindingKind } from '../../recover/findings/finding'
import { code, gist, oneLine, quote } from '../quote'
import type { Entry } from './entries'
import { instructionText, ofKind } from './said'
import { failureText, unfinishedText } from './state'

/** For handoff writers. `items` are those of the outline that the user has not ticked off. */
export function draftOf(examination: Examination, items: readonly Entry[]): Draft {
  const { findings, edits, otherChanges } = examination
  const listed = (section: string): string[] =>
    items.filter((item) => item.section === section).map(({ text }) => text)
  const said = (...kinds: FindingKind[]): string[] =>
    ofKind(findings, ...kinds).map(({ text }) => oneLine(text))
  const [goal] = ofKind(findings, 'goal')
  const applied = edits.filter(({ isOnDisk, path }) => isOnDisk && !isOutside(path))
  const paths = [...applied, ...otherChanges.filter(({ command }) => command !== null)]
  return {
    goal: goal ? oneLine(gist(goal.text, 700)) : null,
    done: [...said('doneTask'), ...listed('applied').map((file) => `Edited ${file}`)],
    nextSteps: [
      ...said('startedTask'),
      ...said('openTask'),
      ...ofKind(findings, 'failure').map((failure) => failureText(failure, examination)),
    ],
    decisions: listed('decisions'),
    failedApproaches: listed('deadEnds'),
    questions: said('question'),
    cautions: [
      ...ofKind(findings, 'prohibition', 'rule').map((rule) => instructionText(rule, quote)),
      ...ofKind(findings, 'running', 'subagent').map(unfinishedText),
      ...listed('notApplied').map((file) => `Not applied: ${file}`),
    ],
    files: [...new Set(paths.map(({ path }) => code(path, 1000)))],
  }
}
