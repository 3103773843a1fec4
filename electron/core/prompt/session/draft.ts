import type { Draft } from '../../../../shared/models/recovery'
import { isOutside } from '../../recover/edits/paths'
import type { Work } from '../../recover/examine'
import { type Finding, type FindingKind, ofKind } from '../../recover/findings/finding'
import { code, gist, oneLine, quote } from '../quote'
import type { Entry } from './entries'
import { instructionText } from './said'
import { failureText, unfinishedText } from './state'

const MATCHED_CHARS = 40

/** Leaves out the items that the user ticked off, and the findings that they quote. */
export function withoutUnticked(
  work: Work,
  items: readonly Entry[],
  unticked: readonly string[],
): { work: Work; entries: Entry[] } {
  const off = items.filter(({ id }) => unticked.includes(id))
  const isOff = (finding: Finding): boolean =>
    off.some(
      ({ anchor, text }) =>
        anchor === finding.anchor && text.includes(oneLine(finding.text).slice(0, MATCHED_CHARS)),
    )
  return {
    work: { ...work, findings: work.findings.filter((finding) => !isOff(finding)) },
    entries: items.filter((item) => !off.includes(item)),
  }
}

/** For handoff writers. `items` are those of the outline that the user has not ticked off. */
export function draftOf(work: Work, items: readonly Entry[]): Draft {
  const { findings, edits, otherChanges } = work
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
      ...ofKind(findings, 'failure').map((failure) => failureText(failure, work)),
    ],
    decisions: listed('decisions'),
    failedApproaches: listed('deadEnds').map((attempt) => `Tried and dropped: ${attempt}`),
    questions: said('question'),
    cautions: [
      ...ofKind(findings, 'prohibition', 'rule').map(
        (rule) => `The user said: ${instructionText(rule, quote)}`,
      ),
      ...ofKind(findings, 'running', 'unapproved', 'subagent').map(unfinishedText),
      ...listed('notApplied').map((file) => `Not applied: ${file}`),
    ],
    files: [...new Set(paths.map(({ path }) => code(path, 1000)))],
  }
}
