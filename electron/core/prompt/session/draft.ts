import type { Draft } from '../../../../shared/models/recovery'
import { isOutside } from '../../recover/edits/paths'
import type { Work } from '../../recover/examine'
import { type FindingKind, ofKind } from '../../recover/findings/finding'
import { code, oneLine, quote } from '../quote'
import { isUnticked } from '../render'
import { workEntries } from '.'
import { isFactUnticked, withoutUntickedMentions } from './entries'
import { describeFile, type EditedFile, editedFiles } from './files'
import { describeTask, withQuestion } from './said'
import { failureText, openTasks, unfinishedText } from './state'

/** The work without what the user ticked off. */
export function withoutUnticked<Some extends Work>(work: Some, unticked: readonly string[]): Some {
  const findings = withoutUntickedMentions(work.findings, unticked)
  const entries = workEntries({ ...work, findings }, { unticked: [], projectRules: [] })
  const off = entries.filter(({ id }) => isUnticked(id, unticked))
  const isKept = ({ path }: { path: string }): boolean => !isFactUnticked(path, unticked)
  return {
    ...work,
    findings: findings.filter((one) => !off.some(({ finding }) => finding === one)),
    edits: work.edits.filter(isKept),
    otherChanges: work.otherChanges.filter(isKept),
  }
}

/** The session's state under a handoff's headings. */
export function sessionDraft(work: Work, projectRules: readonly string[]): Draft {
  const { findings, otherChanges } = work
  const said = (kind: FindingKind): string[] =>
    ofKind(findings, kind).map(({ text }) => oneLine(text))
  const files = editedFiles(work)
  const listed = (...states: EditedFile['state'][]): string[] =>
    files.filter(({ state }) => states.includes(state)).map(describeFile)
  const applied = work.edits.filter(({ isOnDisk, path }) => isOnDisk && !isOutside(path)).reverse()
  const paths = [...applied, ...otherChanges.filter(({ command }) => command !== null)]
  return {
    goal: describeTask(findings),
    done: [...said('doneTask'), ...listed('open', 'closed').map((file) => `Edited ${file}`)],
    nextSteps: [
      ...openTasks(findings).map(({ text }) => oneLine(text)),
      ...ofKind(findings, 'failure').map((failure) => failureText(failure, work)),
    ],
    decisions: ofKind(findings, 'added')
      .filter(({ aside }) => aside !== null)
      .map(withQuestion),
    failedApproaches: [
      ...ofKind(findings, 'deadEnd').map(({ text }) => quote(text)),
      ...listed('undone'),
    ].map((attempt) => `Tried and dropped: ${attempt}`),
    questions: said('question'),
    cautions: [
      ...[...new Set([...projectRules, ...said('rule')])].map(
        (rule) => `The user said: ${quote(rule)}`,
      ),
      ...ofKind(findings, 'running', 'unapproved', 'subagent').map(unfinishedText),
      ...listed('missing').map((file) => `Edited ${file}`),
    ],
    files: [...new Set(paths.map(({ path }) => code(path, 1000)))],
  }
}
